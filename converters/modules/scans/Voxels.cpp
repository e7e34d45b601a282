#include "converters/modules/scans/Voxels.h"

#include <algorithm>

#define ZLIB_CONST
#include <zlib.h>

#include "converters/modules/common/CutNumber.h"
#include "converters/text/ReadingProgress.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

/// The format of deflated data allows no higher ratio.
constexpr Id MostInflation = 1032;

/// Takes one zlib stream, or any number of gzip members.
class Inflater {
public:
  explicit Inflater(std::string_view compressed) : rest_(compressed) {
    constexpr int eitherHeader = 32;
    if (inflateInit2(&stream_, MAX_WBITS + eitherHeader) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  std::string_view GetRest() const { return rest_; }

  /// Gives fewer than `count` bytes only at the end, once the checksum has been met.
  std::size_t Read(char* to, std::size_t count) {
    stream_.next_out = reinterpret_cast<Bytef*>(to);
    stream_.avail_out = static_cast<uInt>(count);
    while (stream_.avail_out > 0 && !hasEnded_) {
      const std::size_t offered = std::min(rest_.size(), InputFile::Window);
      stream_.next_in = reinterpret_cast<const Bytef*>(rest_.data());
      stream_.avail_in = static_cast<uInt>(offered);
      const int status = inflate(&stream_, Z_NO_FLUSH);
      rest_.remove_prefix(offered - stream_.avail_in);
      if (status == Z_STREAM_END) {
        hasEnded_ = !rest_.starts_with("\x1f\x8b") || inflateReset(&stream_) != Z_OK;
      } else if (status == Z_BUF_ERROR) {
        Fail("it is cut short: it ends inside its compressed data");
      } else if (status != Z_OK) {
        Fail("its compressed data is damaged: {}", stream_.msg != nullptr ? stream_.msg : "unknown cause");
      }
    }
    return count - stream_.avail_out;
  }

private:
  z_stream stream_{};
  std::string_view rest_;
  bool hasEnded_ = false;
};

/// Inflates up to `count` bytes, or without `to` passes over them, and says how many there were.
Id InflateInto(Inflater& inflater, const InputFile& file, char* to, Id count) {
  std::string scratch(to == nullptr ? 1 << 14 : 0, '\0');
  const Id window = to == nullptr ? std::ssize(scratch) : Id{InputFile::Window};
  Id done = 0;
  for (std::size_t got = 1; done < count && got > 0; done += static_cast<Id>(got)) {
    const std::string_view before = inflater.GetRest();
    got = inflater.Read(to == nullptr ? scratch.data() : to + done, AsSize(std::min(window, count - done)));
    file.Release(before.substr(0, before.size() - inflater.GetRest().size()));
    ReportReading(file.GetBytes().size() - inflater.GetRest().size(), file.GetBytes().size());
  }
  return done;
}

void InflateVoxels(const InputFile& file, std::string_view compressed, Id skip, char* to, Id bytes) {
  if (skip < 0) {
    Inflater measuring(compressed);
    skip = std::max<Id>(InflateInto(measuring, file, nullptr, MostItems) - bytes, 0);
  }
  Inflater inflater(compressed);
  InflateInto(inflater, file, nullptr, skip);
  if (const Id found = InflateInto(inflater, file, to, bytes); found < bytes)
    Fail("it is cut short: it has {} bytes of voxels, but the header describes {}", found, bytes);
  // The checksum is at the end.
  InflateInto(inflater, file, nullptr, MostItems);
}

}  // namespace

std::string InflateStart(std::string_view compressed, std::size_t count) {
  std::string start(count, '\0');
  start.resize(Inflater(compressed).Read(start.data(), count));
  return start;
}

Voxels::Voxels(const Scan& scan) : scan_(scan), width_(static_cast<Id>(GetSize(scan.Numbers.Type))) {
  for (const ScanAxis& axis : scan.Axes) {
    if (axis.Size < 1) Fail("one of its sizes is {}, but each must be 1 or more", axis.Size);
    if (axis.Size > MostItems / total_) Fail("it has more than the limit of {} values", MostItems);
    total_ *= axis.Size;
  }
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
  const ScalarType type = scan_.Numbers.Type;
  Scanner scanner(input, input.GetBytes());
  scanner.Take(file.Start);
  if (scan_.Encoding == VoxelEncoding::Deflated) {
    InflateVoxels(input, scanner.GetRest(), scan_.Skip, to, count * width_);
    CopyNumbers(to, scan_.Numbers, to, type, count);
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
    scanner.ReadBinary(scan_.Numbers, to, type, count);
  }
}

UnknownArrayHandle Voxels::ReadFiles(Id first, Id count) const {
  const NewArray numbers(scan_.Numbers.Type, count);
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

}  // namespace vizlet::converters::detail
