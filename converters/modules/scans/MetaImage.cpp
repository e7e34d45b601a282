#include <algorithm>

#include <vizlet/core/Text.h>

#include "converters/modules/scans/TextHeader.h"

namespace vizlet::converters::detail {
namespace {

ScalarType ParseMetaType(std::string_view given) {
  using enum ScalarType;
  // A long has four bytes in this format.
  constexpr std::pair<std::string_view, ScalarType> types[] = {
      {"char", Int8},       {"uchar", UInt8},       {"short", Int16},   {"ushort", UInt16},
      {"int", Int32},       {"uint", UInt32},       {"long", Int32},    {"ulong", UInt32},
      {"long_long", Int64}, {"ulong_long", UInt64}, {"float", Float32}, {"double", Float64}};
  const std::string lowered = Lowered(given);
  for (const auto& [name, type] : types) {
    if (lowered == fmt::format("met_{}", name) || lowered == fmt::format("met_{}_array", name)) return type;
  }
  Fail("its ElementType is {}, but only numbers such as MET_SHORT and MET_FLOAT can be read", Quoted(given));
}

void PlaceMetaImage(const TextHeader& header, Scan& scan) {
  const std::vector<Id> sizes = header.GetSizes("NDims", "DimSize");
  const std::size_t count = sizes.size();
  const auto spacings = header.GetNumbers(header.Choose({"ElementSpacing", "ElementSize"}), count, 1);
  const auto origin = header.GetNumbers(header.Choose({"Offset", "Position", "Origin"}), count, 0);
  const std::string_view matrixKey = header.Choose({"TransformMatrix", "Rotation", "Orientation"});
  // Each run of `count` numbers is the direction of an axis.
  std::vector<Float64> matrix = header.GetNumbers(matrixKey, count * count, 0);
  const bool isUnset = std::ranges::count(matrix, 0.0) == std::ssize(matrix);
  scan.Axes = {{ScanAxis::Along::Components, header.GetInteger("ElementNumberOfChannels", 1)}};
  for (std::size_t axis = 0; axis < count; ++axis) {
    if (axis >= 3) {
      scan.Axes.push_back({ScanAxis::Along::Time, sizes[axis], {spacings[axis], 0, 0}});
      if (sizes[axis] > 1) scan.FirstTime = origin[axis];
      continue;
    }
    if (isUnset) matrix[axis * count + axis] = 1;
    Vec3f_64 step(0);
    for (std::size_t i = 0; i < std::min<std::size_t>(count, 3); ++i)
      step[static_cast<IdComponent>(i)] = matrix[axis * count + i] * spacings[axis];
    scan.Axes.push_back({ScanAxis::Along::Space, sizes[axis], step});
    scan.Origin[static_cast<IdComponent>(axis)] = origin[axis];
  }
}

}  // namespace

StoredScan ReadMetaImageHeader(const std::string& path) {
  const InputFile file(path);
  Scanner lines(file, file.GetText());
  TextHeader header;
  // The data, or the list of its files, follows this key.
  while (!header.Has("ElementDataFile") && !lines.AtEnd()) {
    const std::string_view line = lines.Line();
    if (const std::size_t mark = line.find_first_of("=:"); mark != std::string_view::npos)
      header.Add(line.substr(0, mark), line.substr(mark + 1));
  }
  if (header.Has("ObjectType") && header.GetLowered("ObjectType") != "image")
    Fail("its ObjectType is {}, but only an Image can be read", Quoted(header.Get("ObjectType")));
  const auto isTrue = [&](std::string_view key) { return header.GetLowered(key).find_first_of("t1") == 0; };
  StoredScan scan;
  scan.Path = path;
  PlaceMetaImage(header, scan);
  scan.Type = ParseMetaType(header.Get("ElementType"));
  const bool isBig = isTrue(header.Choose({"BinaryDataByteOrderMSB", "ElementByteOrderMSB"}));
  scan.Order = isBig ? std::endian::big : std::endian::little;
  scan.Slope = header.GetNumbers("ElementToIntensityFunctionSlope", 1, 1)[0];
  scan.Intercept = header.GetNumbers("ElementToIntensityFunctionOffset", 1, 0)[0];
  if (header.Has("BinaryData") && !isTrue("BinaryData")) scan.Encoding = VoxelEncoding::Text;
  if (isTrue("CompressedData")) scan.Encoding = VoxelEncoding::Deflated;
  const std::string_view data = header.Get("ElementDataFile");
  if (SameWord(data, "LOCAL")) {
    scan.Files.push_back({path, std::ssize(file.GetBytes()) - std::ssize(lines.GetRest())});
  } else {
    scan.Files = ListVoxelFiles(path, data, lines);
  }
  // It counts from the start of a data file, before any inflating.
  const Id headerSize = header.GetInteger("HeaderSize", 0);
  if (headerSize < -1 || headerSize > MostItems) Fail("its HeaderSize is {}", headerSize);
  if (headerSize == -1 && scan.Encoding == VoxelEncoding::Raw) scan.Skip = -1;
  for (VoxelFile& part : scan.Files) part.Start = std::max(part.Start, headerSize);
  return scan;
}

}  // namespace vizlet::converters::detail
