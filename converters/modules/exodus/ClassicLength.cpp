// The header lists dimensions, attributes and variables, and says where each variable starts. Those along
// the unlimited dimension are interleaved: each record holds one slab of each.
#include "converters/modules/exodus/ClassicLength.h"

#include <algorithm>

#include "converters/modules/common/Databases.h"

namespace vizlet::converters::detail {
namespace {

constexpr UInt64 MostClassicBytes = UInt64{1} << 56;

UInt64 MultiplySizes(UInt64 a, UInt64 b) {
  if (a > MostClassicBytes || (a > 0 && b > MostClassicBytes / a))
    Fail("its header is damaged: it describes an array too large to exist");
  return a * b;
}

constexpr UInt64 PaddedToWords(UInt64 bytes) { return (bytes + 3) / 4 * 4; }

class ClassicHeader {
public:
  explicit ClassicHeader(std::string_view bytes) : rest_(bytes), version_(Take(4)[3]) {
    if (version_ != 1 && version_ != 2 && version_ != 5)
      Fail("its netCDF version is {}, but only 1, 2, 4 and 5 exist", +version_);
  }

  std::string_view Take(UInt64 bytes) {
    if (bytes > rest_.size()) Fail("it is cut short or damaged: it ends inside its header");
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(bytes);
    return taken;
  }

  UInt64 Number(UInt64 bytes) {
    UInt64 number = 0;
    for (const char byte : Take(bytes)) number = number << 8 | static_cast<UInt8>(byte);
    return number;
  }
  UInt64 Count() { return Number(version_ == 5 ? 8 : 4); }
  UInt64 Place() { return MultiplySizes(Number(version_ == 1 ? 4 : 8), 1); }

  UInt64 TypeSize() {
    constexpr UInt8 sizes[] = {1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8};
    const UInt64 type = Number(4);
    if (type < 1 || type > (version_ == 5 ? 11 : 6))
      Fail("its header is damaged: it has the unknown type {}", type);
    return sizes[type - 1];
  }

  /// Calls `visit` after the name of each entry of the next list.
  void ForEachEntry(const std::function<void()>& visit) {
    Take(4);
    for (UInt64 left = Count(); left > 0; --left) {
      const UInt64 letters = Count();
      if (letters > 256) Fail("its header is damaged: a name has {} letters", letters);
      Take(PaddedToWords(letters));
      visit();
    }
  }

  void SkipAttributes() {
    ForEachEntry([&] {
      const UInt64 size = TypeSize();
      Take(PaddedToWords(MultiplySizes(size, Count())));
    });
  }

private:
  std::string_view rest_;
  char version_;
};

}  // namespace

void CheckClassicLength(std::string_view bytes) {
  ClassicHeader header(bytes);
  const UInt64 records = header.Count();
  std::vector<UInt64> dimensions;
  header.ForEachEntry([&] { dimensions.push_back(header.Count()); });
  header.SkipAttributes();
  UInt64 end = 0;
  UInt64 firstRecordEnd = 0;
  UInt64 recordSize = 0;
  std::vector<UInt64> slabs;
  header.ForEachEntry([&] {
    UInt64 values = 1;
    bool hasRecords = false;
    for (UInt64 left = header.Count(); left > 0; --left) {
      const UInt64 dimension = header.Count();
      if (dimension >= dimensions.size()) Fail("its header is damaged: it lacks the dimension {}", dimension);
      hasRecords = hasRecords || dimensions[dimension] == 0;
      values = MultiplySizes(values, std::max<UInt64>(dimensions[dimension], 1));
    }
    header.SkipAttributes();
    const UInt64 size = MultiplySizes(values, header.TypeSize());
    // The size that follows overflows for large arrays.
    header.Count();
    UInt64& furthest = hasRecords ? firstRecordEnd : end;
    furthest = std::max(furthest, header.Place() + size);
    if (hasRecords) recordSize = MultiplySizes(recordSize + PaddedToWords(slabs.emplace_back(size)), 1);
  });
  // The slabs of a lone variable have no padding.
  if (slabs.size() == 1) recordSize = slabs[0];
  if (records > 0 && !slabs.empty())
    end = std::max(end, firstRecordEnd + MultiplySizes(recordSize, records - 1));
  CheckLength(bytes, end);
}

}  // namespace vizlet::converters::detail
