#include <algorithm>
#include <cmath>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/Decimals.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Stl.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {
namespace {

/// A file as it stands, with three corners of its own for each triangle.
struct StlContent {
  UnknownArrayHandle Corners;
  PartNames Solids;
  /// For each solid but the first, its first triangle.
  std::vector<Id> Starts;
  bool HasColours = false;
};

StlContent ReadStlText(Scanner scanner) {
  const auto expect = [&](std::string_view keyword) {
    if (const std::string_view word = scanner.Word(); !SameWord(word, keyword)) {
      scanner.FailHere(scanner.AtEnd()
                           ? fmt::format("the file is cut short where {} should follow", Quoted(keyword))
                           : fmt::format("{} should follow, but {} does", Quoted(keyword), Quoted(word)));
    }
  };
  StlContent content;
  Decimals corners;
  for (Int32 solid = 0; !scanner.AtEnd(); ++solid) {
    expect("solid");
    content.Solids[solid] = TrimBlanks(scanner.Line());
    if (solid > 0) content.Starts.push_back(corners.GetCount() / 9);
    if (scanner.Accept("color")) {
      content.HasColours = true;
      scanner.Line();
    }
    while (scanner.Accept("facet")) {
      // The normal follows from the corners, and is often left out or not a number.
      for (int word = 0; word < 4 && !Scanner(scanner).Accept("outer"); ++word) scanner.Word();
      expect("outer");
      expect("loop");
      for (int number = 0; number < 9; ++number) {
        if (number % 3 == 0) expect("vertex");
        const std::string_view word = Scanner(scanner).Word();
        corners.Add(scanner.Number<Float64>(), word);
      }
      expect("endloop");
      expect("endfacet");
    }
    expect("endsolid");
    scanner.Line();
  }
  if (content.Solids.size() == 1 && content.Solids[0] == UnnamedSolid) content.Solids.clear();
  content.Corners = corners.Finish(3);
  return content;
}

/// Programs that write as they go leave the count too low, or at a placeholder. One that is merely too high
/// cannot be told from a file that is cut short.
Id CountStlTriangles(std::string_view bytes) {
  Id count = 0;
  CopyNumbers(bytes.data() + StlTitleSize, {ScalarType::UInt32, std::endian::little},
              reinterpret_cast<char*>(&count), ScalarType::Int64, 1);
  const Id room = std::ssize(bytes) - StlHeaderSize;
  const Id held = room / StlTriangleSize;
  const bool isPadded =
      count < held && bytes.find_first_not_of('\0', AsSize(StlHeaderSize + count * StlTriangleSize)) ==
                          std::string_view::npos;
  if (count == held || isPadded) return count;
  const bool isPlaceholder = count == 0xffffffff || count == 0x7fffffff || count == 0x20202020;
  if (held > 0 && room % StlTriangleSize == 0 && (count < held || isPlaceholder)) return held;
  Fail("its header counts {} triangles, but it holds {}; the file is cut short or is not STL", count, held);
}

StlContent ReadStlContent(const InputFile& file) {
  const std::string_view bytes = file.GetBytes();
  // The title of a binary file may start with "solid" too, but no text has a zero as early as its count does.
  const bool hasZero =
      bytes.substr(0, StlHeaderSize + 2 * StlTriangleSize).find('\0') != std::string_view::npos;
  // A title may be in UTF-16, for which a text is refused.
  if (!hasZero || (std::ssize(bytes) - StlHeaderSize) % StlTriangleSize != 0) {
    const Scanner text(file, file.GetText());
    if (!hasZero && Scanner(text).Accept("solid")) return ReadStlText(text);
  }
  if (std::ssize(bytes) < StlHeaderSize)
    Fail(R"(it does not start with "solid", and is too short for binary STL)");
  // Only a count of 2^24 or more has no zero.
  if (!hasZero && std::ssize(bytes) < StlTriangleSize << 24)
    Fail(R"(it is text, but does not start with "solid")");

  StlContent content;
  if (const std::string start = fmt::format("{}: ", StlTitle); bytes.starts_with(start))
    content.Solids[0] = TrimBlanks(bytes.substr(start.size(), StlTitleSize - start.size()));
  const Id count = CountStlTriangles(bytes);
  const NewArray corners(ScalarType::Float32, 3 * count, 3);
  for (Id triangle = 0; triangle < count; ++triangle) {
    const std::string_view own =
        bytes.substr(AsSize(StlHeaderSize + triangle * StlTriangleSize), StlTriangleSize);
    CopyNumbers(own.data() + sizeof(Vec3f_32), {ScalarType::Float32, std::endian::little},
                corners.Bytes + AsSize(3 * triangle) * sizeof(Vec3f_32), ScalarType::Float32, 9);
    content.HasColours =
        content.HasColours || !(own.ends_with(std::string_view("\0\0", 2)) || own.ends_with("  "));
  }
  file.Release(bytes);
  content.Corners = corners.Array;
  return content;
}

/// What is the same for corners that are one point.
using CornerKey = std::array<UInt32, 3>;

/// Adding zero makes -0 and 0 the same.
auto MakeCornerKey(std::span<const Vec3f_32>) {
  return [](const Vec3f_32& corner) { return std::bit_cast<CornerKey>(corner + Vec3f_32(0)); };
}

/// CAD programs work a corner out anew for each face, so its last digits vary. It is rounded to a grid of
/// 2^31 steps across the model.
auto MakeCornerKey(std::span<const Vec3f_64> corners) {
  std::array<Range, 3> ranges;
  for (const Vec3f_64& corner : corners) {
    for (IdComponent axis = 0; axis < 3; ++axis) {
      if (std::isfinite(corner[axis])) ranges[AsSize(axis)].Include(corner[axis]);
    }
  }
  return [ranges, size = std::max({ranges[0].Length(), ranges[1].Length(), ranges[2].Length()})](
             const Vec3f_64& corner) {
    CornerKey key;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      const Float64 share = (corner[axis] - ranges[AsSize(axis)].Min) / size;
      key[AsSize(axis)] = std::isfinite(share) ? static_cast<UInt32>(std::round(share * 0x1p31)) : ~UInt32{0};
    }
    return key;
  };
}

/// Numbers the points in the order in which they first come, and drops the triangles that then collapse.
template <std::floating_point T>
DataTree MergeStlCorners(const StlContent& content) {
  const std::span corners(reinterpret_cast<const Vec<T, 3>*>(GetBytes(content.Corners).data()),
                          AsSize(content.Corners.GetNumberOfValues()));
  const auto keyOf = MakeCornerKey(corners);
  std::vector<Id> slots(std::bit_ceil(corners.size() + corners.size() / 4 + 1), -1);
  std::vector<Vec<T, 3>> points;
  const auto add = [&](const Vec<T, 3>& corner) {
    const CornerKey key = keyOf(corner);
    for (std::size_t slot =
             std::hash<std::string_view>()({reinterpret_cast<const char*>(key.data()), sizeof(key)});
         ; ++slot) {
      Id& id = slots[slot & (slots.size() - 1)];
      if (id < 0) {
        id = std::ssize(points);
        points.push_back(corner);
      }
      if (keyOf(points[AsSize(id)]) == key) return id;
    }
  };
  ListsBuilder triangles;
  std::vector<Int32> solids;
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const std::array ids{add(corners[first]), add(corners[first + 1]), add(corners[first + 2])};
    if (ids[0] == ids[1] || ids[1] == ids[2] || ids[2] == ids[0]) continue;
    triangles.Items.insert(triangles.Items.end(), ids.begin(), ids.end());
    triangles.EndList();
    if (content.Starts.empty()) continue;
    const auto next = std::ranges::upper_bound(content.Starts, static_cast<Id>(first / 3));
    solids.push_back(static_cast<Int32>(next - content.Starts.begin()));
  }
  DataTree tree = MakePolygonal(cont::make_ArrayHandleMove(std::move(points)),
                                {Lists(), Lists(), triangles.Finish(), Lists()});
  AddParts(tree, SolidParts, content.Solids, std::move(solids));
  return tree;
}

}  // namespace

DataTree ReadStl(const InputFile& file) {
  const StlContent content = ReadStlContent(file);
  DataTree tree = content.Corners.GetComponentType() == ScalarType::Float32
                      ? MergeStlCorners<Float32>(content)
                      : MergeStlCorners<Float64>(content);
  if (const Id collapsed = content.Corners.GetNumberOfValues() / 3 - tree.GetNumberOfCells(); collapsed > 0)
    tree.Unread.push_back(fmt::format("the triangles that have two equal corners ({})", collapsed));
  if (content.HasColours) tree.Unread.emplace_back("the colours of the STL's triangles");
  return tree;
}

}  // namespace vizlet::converters::detail
