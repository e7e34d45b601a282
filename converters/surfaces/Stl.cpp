#include <algorithm>
#include <cmath>

#include <vizlet/cont/Append.h>

#include "converters/detail/OutputFile.h"
#include "converters/detail/Polygonal.h"
#include "converters/detail/Scanner.h"
#include "converters/surfaces/Surfaces.h"

namespace vizlet::converters::detail {
namespace {

/// A binary file is 80 bytes of title and a count, then a normal, three corners and two spare bytes for each.
constexpr Id StlHeaderSize = 84;
constexpr Id StlTriangleSize = 50;

std::vector<Vec3f_32> ReadStlText(Scanner scanner) {
  const auto expect = [&](std::string_view keyword) {
    if (const std::string_view word = scanner.Word(); !SameWord(word, keyword)) {
      scanner.FailHere(scanner.AtEnd()
                           ? fmt::format("the file is cut short where {} should follow", Quoted(keyword))
                           : fmt::format("{} should follow, but {} does", Quoted(keyword), Quoted(word)));
    }
  };
  std::vector<Vec3f_32> corners;
  while (!scanner.AtEnd()) {
    expect("solid");
    scanner.Line();
    if (scanner.Accept("color")) scanner.Line();
    while (scanner.Accept("facet")) {
      // The normal follows from the corners, and is often left out or not a number.
      for (int word = 0; word < 4 && !Scanner(scanner).Accept("outer"); ++word) scanner.Word();
      expect("outer");
      expect("loop");
      for (int corner = 0; corner < 3; ++corner) {
        expect("vertex");
        corners.push_back({scanner.Number<Float32>(), scanner.Number<Float32>(), scanner.Number<Float32>()});
      }
      expect("endloop");
      expect("endfacet");
    }
    expect("endsolid");
    scanner.Line();
  }
  return corners;
}

std::vector<Vec3f_32> ReadStlCorners(const InputFile& file) {
  const std::string_view bytes = file.GetBytes();
  // The title of a binary file may start with "solid" too, but no text has a zero as early as its count does.
  Scanner text(file, file.GetText());
  const bool hasZero =
      bytes.substr(0, StlHeaderSize + 2 * StlTriangleSize).find('\0') != std::string_view::npos;
  if (!hasZero && Scanner(text).Accept("solid")) return ReadStlText(text);
  if (std::ssize(bytes) < StlHeaderSize)
    Fail(R"(it does not start with "solid", and is too short for binary STL)");

  Id count = 0;
  CopyNumbers(bytes.data() + 80, {ScalarType::UInt32, std::endian::little}, reinterpret_cast<char*>(&count),
              ScalarType::Int64, 1);
  const Id room = std::ssize(bytes) - StlHeaderSize;
  // Programs that write as they go leave the count at 0.
  if (count == 0 && room % StlTriangleSize == 0) count = room / StlTriangleSize;
  if (room / StlTriangleSize != count && !hasZero) Fail(R"(it is text, but does not start with "solid")");
  if (room / StlTriangleSize != count)
    Fail("its header counts {} triangles, but it holds {}; the file is cut short or is not STL", count,
         room / StlTriangleSize);
  std::vector<Vec3f_32> corners(AsSize(3 * count));
  for (Id triangle = 0; triangle < count; ++triangle) {
    CopyNumbers(bytes.data() + StlHeaderSize + triangle * StlTriangleSize + sizeof(Vec3f_32),
                {ScalarType::Float32, std::endian::little},
                reinterpret_cast<char*>(&corners[AsSize(3 * triangle)]), ScalarType::Float32, 9);
  }
  file.Release(bytes);
  return corners;
}

/// Numbers points in the order in which they first come.
class PointMerger {
public:
  explicit PointMerger(std::size_t most) : slots_(std::bit_ceil(most + most / 4 + 1), -1) {}

  Id Add(const Vec3f_32& point) {
    const auto bits = BitsOf(point);
    std::size_t slot =
        std::hash<std::string_view>()({reinterpret_cast<const char*>(bits.data()), sizeof(bits)});
    for (;; ++slot) {
      Id& id = slots_[slot & (slots_.size() - 1)];
      if (id < 0) {
        id = std::ssize(Points);
        Points.push_back(point);
      }
      if (BitsOf(Points[AsSize(id)]) == bits) return id;
    }
  }

  std::vector<Vec3f_32> Points;

private:
  /// Adding zero makes -0 and 0 the same.
  static std::array<UInt32, 3> BitsOf(const Vec3f_32& point) {
    return std::bit_cast<std::array<UInt32, 3>>(point + Vec3f_32(0));
  }

  std::vector<Id> slots_;
};

void AppendStlTriangle(std::string& bytes, const std::array<Vec3f_32, 3>& corners, bool ascii) {
  const Vec3f_64 u = Vec3f_64(corners[1]) - Vec3f_64(corners[0]);
  const Vec3f_64 v = Vec3f_64(corners[2]) - Vec3f_64(corners[0]);
  const Vec3f_64 across(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]);
  const Float64 length = std::hypot(across[0], across[1], across[2]);
  const auto append = [&](std::string_view before, const Vec3f_32& triple) {
    if (ascii) bytes += before;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      if (ascii) AppendNumber(bytes += ' ', triple[axis]);
      if (!ascii) AppendBytes(bytes, triple[axis], std::endian::little);
    }
  };
  append("facet normal", std::isnormal(length) ? Vec3f_32(across / Vec3f_64(length)) : Vec3f_32(0));
  if (ascii) bytes += "\n outer loop";
  for (const Vec3f_32& corner : corners) append("\n  vertex", corner);
  bytes += ascii ? std::string_view("\n endloop\nendfacet\n") : std::string_view("\0\0", 2);
}

}  // namespace

DataSet ReadStl(const InputFile& file) {
  const std::vector<Vec3f_32> corners = ReadStlCorners(file);
  PointMerger merger(corners.size());
  ListsBuilder triangles;
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    const std::array ids{merger.Add(corners[first]), merger.Add(corners[first + 1]),
                         merger.Add(corners[first + 2])};
    if (ids[0] == ids[1] || ids[1] == ids[2] || ids[2] == ids[0]) continue;
    triangles.Items.insert(triangles.Items.end(), ids.begin(), ids.end());
    triangles.EndList();
  }
  return MakePolygonal(cont::make_ArrayHandleMove(std::move(merger.Points)),
                       {Lists(), Lists(), triangles.Finish(), Lists()});
}

void WriteStl(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  const DataSet data = FitInSurface(registry, tree, SurfaceCells::Triangles, output);
  for (const Field& field : data.GetFields()) output.Lose(Describe(field));
  const UnknownArrayHandle exact = GetExplicitPoints(data);
  const UnknownArrayHandle rounded = exact.ConvertTo(ScalarType::Float32);
  if (!cont::HaveSameValues(rounded.ConvertTo(exact.GetComponentType()), exact))
    output.Lose("double precision; the points are rounded to single");

  const bool ascii = output.GetOptions().Ascii;
  const Lists triangles = GetCellLists(data.GetCellSet());
  if (!std::in_range<UInt32>(triangles.GetCount()))
    Fail("STL counts its triangles in 32 bits, but there are {}", triangles.GetCount());
  std::string header = ascii ? "solid vizlet\n" : fmt::format("{:80}", "Written by Vizlet");
  if (!ascii) AppendBytes(header, static_cast<UInt32>(triangles.GetCount()), std::endian::little);
  OutputFile file(output.GetPath());
  file.Write(header);
  const auto* const points = reinterpret_cast<const Vec3f_32*>(GetBytes(rounded).data());
  const exec::IndexLists lists{triangles.Offsets.ReadPortal(), triangles.Items.ReadPortal()};
  file.WriteItems(triangles.GetCount(), 12, [&](Id begin, Id end, std::string& bytes) {
    for (Id cell = begin; cell < end; ++cell) {
      const auto corner = [&](Id index) {
        return points[lists.Indices.Get(lists.Offsets.Get(cell) + index)];
      };
      AppendStlTriangle(bytes, {corner(0), corner(1), corner(2)}, ascii);
    }
  });
  if (ascii) file.Write("endsolid vizlet\n");
  file.Close();
}

}  // namespace vizlet::converters::detail
