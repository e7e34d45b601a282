#include "converters/modules/scans/Voxels.h"

#include <algorithm>
#include <mutex>

#include "converters/modules/common/CutNumber.h"
#include "converters/modules/common/Inflate.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

void InflateVoxels(std::string_view compressed, Id skip, std::span<char> to) {
  if (skip == 0 && InflateInto(compressed, to) == to.size()) return;
  const std::string all = Inflate(compressed);
  const Id spare = std::ssize(all) - std::ssize(to);
  if (spare < std::max<Id>(skip, 0))
    Fail("it is cut short: it inflates to {} bytes, but the header describes {}", all.size(),
         std::max<Id>(skip, 0) + std::ssize(to));
  std::copy_n(all.begin() + (skip < 0 ? spare : skip), to.size(), to.begin());
}

/// The stored numbers of a scan.
class Voxels {
public:
  explicit Voxels(const StoredScan& scan);

  /// `count` consecutive numbers. Compressed files and text are read whole, and kept if more is left in them.
  UnknownArrayHandle Read(Id first, Id count);

private:
  void OnFile(const VoxelFile& file, const std::function<void()>& work) const;
  void ReadPart(const VoxelFile& file, Id first, Id count, char* to) const;
  UnknownArrayHandle ReadFiles(Id first, Id count) const;

  StoredScan scan_;
  Id width_;
  Id total_;
  Id perFile_ = 0;
  std::mutex mutex_;
  UnknownArrayHandle whole_;
};

Voxels::Voxels(const StoredScan& scan)
    : scan_(scan), width_(static_cast<Id>(GetSize(scan.Type))), total_(CountNumbers(scan)) {
  if (scan.Skip < -1 || scan.Skip > MostItems) Fail("its voxels cannot start at byte {}", scan.Skip);
  Id slices = 1;
  for (auto axis = scan.Axes.rbegin(); axis != scan.Axes.rend() && slices < std::ssize(scan.Files); ++axis)
    slices *= axis->Size;
  if (scan.Files.empty() || slices % std::ssize(scan.Files) != 0)
    Fail("it names {} data files, which cannot hold equal parts of its {} slices", scan.Files.size(), slices);
  perFile_ = total_ / std::ssize(scan.Files);
  for (const VoxelFile& file : scan.Files) {
    OnFile(file, [&] {
      const Id length = std::ssize(InputFile(file.Path).GetBytes());
      const Id skipped = std::max<Id>(scan.Skip, 0);
      const Id bytes = skipped + perFile_ * width_;
      const Id needed = file.Start + (scan.Encoding == VoxelEncoding::Raw    ? bytes
                                      : scan.Encoding == VoxelEncoding::Text ? skipped + 2 * perFile_ - 1
                                                                             : bytes / MostInflation);
      if (length < needed) Fail("it is cut short: it has {} bytes, but its voxels need {}", length, needed);
    });
  }
}

void Voxels::OnFile(const VoxelFile& file, const std::function<void()>& work) const {
  file.Path == scan_.Path ? work() : InContext(file.Path, work);
}

void Voxels::ReadPart(const VoxelFile& file, Id first, Id count, char* to) const {
  const InputFile input(file.Path);
  const ScalarType type = scan_.Type;
  Scanner scanner(input, input.GetBytes());
  scanner.Take(file.Start);
  if (scan_.Encoding == VoxelEncoding::Deflated) {
    InflateVoxels(scanner.GetRest(), scan_.Skip, {to, AsSize(count * width_)});
    CopyNumbers(to, {type, scan_.Order}, to, type, count);
  } else if (scan_.Encoding == VoxelEncoding::Text) {
    scanner.Take(std::max<Id>(scan_.Skip, 0));
    CheckLastNumber(scanner.GetRest());
    if (scanner.GetRest().find(',') == std::string_view::npos) return scanner.ReadText(to, type, count);
    std::string spaced(scanner.GetRest());
    std::ranges::replace(spaced, ',', ' ');
    const std::string_view text = spaced;
    for (std::size_t end = 0; count > 0; --count, to += width_) {
      const std::size_t start = text.find_first_not_of(" \t\r\n", end);
      if (start == std::string_view::npos) Fail("it is cut short: {} values are missing", count);
      end = text.find_first_of(" \t\r\n", start);
      if (const std::string_view word = text.substr(start, end - start); !ParseAnySpelling(word, type, to))
        Fail("{}", ExplainBadNumber(word, type));
    }
  } else {
    const Id spare = std::max<Id>(std::ssize(scanner.GetRest()) - perFile_ * width_, 0);
    scanner.Take((scan_.Skip < 0 ? spare : scan_.Skip) + first * width_);
    scanner.ReadBinary({type, scan_.Order}, to, type, count);
  }
}

UnknownArrayHandle Voxels::ReadFiles(Id first, Id count) const {
  const NewArray numbers(scan_.Type, count);
  for (Id done = 0, part = 0; done < count; done += part) {
    const VoxelFile& file = scan_.Files[AsSize((first + done) / perFile_)];
    const Id start = (first + done) % perFile_;
    part = std::min(perFile_ - start, count - done);
    OnFile(file, [&] { ReadPart(file, start, part, numbers.Bytes + done * width_); });
  }
  return numbers.Array;
}

UnknownArrayHandle Voxels::Read(Id first, Id count) {
  if (scan_.Encoding == VoxelEncoding::Raw || (first % perFile_ == 0 && count % perFile_ == 0))
    return ReadFiles(first, count);
  const std::lock_guard lock(mutex_);
  if (!whole_.IsValid()) whole_ = ReadFiles(0, total_);
  const Run run{0, first, 0, count};
  return Splice({&whole_, 1}, {&run, 1}, count);
}

}  // namespace

plugin::FileReader OpenStoredScan(StoredScan scan) {
  scan.IsRaw = scan.Encoding == VoxelEncoding::Raw;
  const auto voxels = std::make_shared<Voxels>(scan);
  return OpenScan(scan, [voxels](Id first, Id count) { return voxels->Read(first, count); });
}

}  // namespace vizlet::converters::detail
