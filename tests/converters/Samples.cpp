#include "tests/converters/Samples.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <limits>
#include <numeric>
#include <random>

#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>

namespace vizlet::testing {
namespace {

using cont::ScalarType;
using converters::VtkKind;

class RandomParts {
public:
  explicit RandomParts(unsigned seed) : bits_(seed) {}

  Id Below(Id limit) { return static_cast<Id>(bits_() % static_cast<UInt64>(limit)); }

  std::string Text() {
    constexpr const char* parts[] = {"p",  "wall temp", "a<b", "&amp;", "\"", "'",        "%20", "é网",
                                     "\t", "\n",        "=1+", ",",     "#",  "METADATA", ">",   "1"};
    return std::string(parts[Below(std::size(parts))]) + parts[Below(std::size(parts))];
  }

  /// Any bits, but for a NaN's payload, which text cannot hold.
  template <Arithmetic T>
  T Number() {
    using Limits = std::numeric_limits<T>;
    const T edges[] = {Limits::max(),
                       Limits::lowest(),
                       Limits::denorm_min(),
                       Limits::infinity(),
                       static_cast<T>(-Limits::infinity()),
                       Limits::quiet_NaN(),
                       static_cast<T>(-Limits::quiet_NaN()),
                       static_cast<T>(-T{})};
    const UInt64 bits = std::same_as<T, bool> ? bits_() & 1 : bits_();
    T value;
    std::memcpy(&value, &bits, sizeof(T));
    return Below(4) == 0 || std::isnan(value) ? edges[Below(std::size(edges))] : value;
  }

  cont::UnknownArrayHandle Array(ScalarType type, Id count, IdComponent components) {
    if (type == ScalarType::String) {
      std::vector<std::string> strings(static_cast<std::size_t>(count * components));
      for (std::string& text : strings)
        text = Below(5) == 0 ? std::string(static_cast<std::size_t>(Below(2) * 70), 'x') : Text();
      return cont::UnknownArrayHandle(std::move(strings), components);
    }
    return cont::CallWithScalarType(type, [&]<typename T>(T) {
      const auto values = cont::AllocateArrayHandle<T>(count * components);
      for (T& value : values.WriteSpan()) value = Number<T>();
      return cont::UnknownArrayHandle(type, components, values.GetStorage().GetBuffer());
    });
  }

  Float64 Place() { return std::ldexp(static_cast<Float64>(bits_() >> 11), -30) - 4e6; }

  cont::UnknownArrayHandle Places(Id count, IdComponent components, bool single) {
    const auto values = cont::AllocateArrayHandle<Float64>(count * components);
    for (Float64& value : values.WriteSpan()) value = Place();
    return cont::UnknownArrayHandle(ScalarType::Float64, components, values.GetStorage().GetBuffer())
        .ConvertTo(single ? ScalarType::Float32 : ScalarType::Float64);
  }

  void AddFields(cont::DataSet& data, cont::Field::Association association, Id count) {
    for (Id left = 1 + Below(4); left > 0; --left) {
      const auto type = static_cast<ScalarType>(Below(12));
      const auto components = static_cast<IdComponent>(1 + Below(2) * Below(9));
      cont::Field field(Text() + std::to_string(left), association, Array(type, count, components));
      if (Below(3) == 0) {
        std::vector<std::string> names(static_cast<std::size_t>(components));
        for (std::string& name : names) name = Text();
        field.SetComponentNames(names);
      }
      if (association != cont::Field::Association::WholeDataSet && type < ScalarType::Bit && Below(2) == 0) {
        using enum cont::FieldRole;
        field.SetRole(components == 1 && field.IsPointField() ? EdgeFlags
                      : components == 2                       ? TextureCoordinates
                      : components == 3                       ? Vectors
                      : components == 6 || components == 9    ? Tensors
                                                              : Scalars);
      }
      data.AddField(field);
    }
  }

private:
  std::mt19937_64 bits_;
};

cont::DataSet MakeRandomGrid(VtkKind kind, RandomParts& random) {
  const Id3 size{2 + random.Below(3), 1 + random.Below(3), 1 + random.Below(3)};
  const cont::UnknownCellSet cells(cont::GridExtent{size, random.Below(2) * Id3(-3, 0, 7)});
  const bool single = random.Below(2) == 0;
  if (kind == VtkKind::StructuredGrid)
    return {cells, {"points", random.Places(cells.GetNumberOfPoints(), 3, single)}};
  if (kind == VtkKind::RectilinearGrid)
    return {cells,
            {"points", random.Places(size[0], 1, single), random.Places(size[1], 1, single),
             random.Places(size[2], 1, single)}};
  UniformGrid grid{.Dimensions = size,
                   .Origin = {random.Place(), random.Place(), 0},
                   .Spacing = {0.1, 1.0 / 3, random.Place()},
                   .Start = cells.GetExtent().Start};
  if (random.Below(3) == 0)
    grid.Direction = {{std::cos(1.0), -std::sin(1.0), 0}, {std::sin(1.0), std::cos(1.0), 0}, {0, 0, 1}};
  return {cells, {"points", grid}};
}

cont::DataSet MakeRandomMesh(bool polygonal, RandomParts& random) {
  const Id points = 8 + random.Below(8);
  std::vector<UInt8> shapes;
  for (Id count = 1 + random.Below(12); std::ssize(shapes) < count;) {
    constexpr UInt8 inVtkOrder[] = {1, 2, 3, 4, 5, 9, 7, 6};
    const auto shape = polygonal ? inVtkOrder[std::ssize(shapes) * 8 / count]
                                 : static_cast<UInt8>(random.Below(8) == 0 ? 42 : random.Below(81));
    // VTK has no class for the pyramids of any order.
    if (GetCellTypeInfo(shape).Name != nullptr && shape != 74) shapes.push_back(shape);
  }
  std::vector<Id> offsets = {0};
  std::vector<Id> ids;
  std::vector<Id> cellFaces = {0};
  std::vector<Id> faceOffsets = {0};
  std::vector<Id> corners;
  for (const UInt8 shape : shapes) {
    const CellTypeInfo type = GetCellTypeInfo(shape);
    const Id first = random.Below(points - 3);
    const Id size = shape == 72 || shape == 79                ? 27
                    : type.PointCount > 0 || !type.IsVariable ? type.PointCount
                                                              : 5 + random.Below(3);
    for (Id i = 0; i < size; ++i)
      ids.push_back(shape == CELL_SHAPE_POLYHEDRON ? first + i : random.Below(points));
    offsets.push_back(std::ssize(ids));
    for (Id face = 0; face < 4 && shape == CELL_SHAPE_POLYHEDRON; ++face) {
      for (Id i = 0; i < 3; ++i) corners.push_back(first + (face + i) % 4);
      faceOffsets.push_back(std::ssize(corners));
    }
    cellFaces.push_back(std::ssize(faceOffsets) - 1);
  }
  const auto array = [](const auto& values) { return cont::make_ArrayHandle(values, CopyFlag::On); };
  cont::CellSetExplicit<> cells;
  cells.Fill(points, array(shapes), array(ids), array(offsets),
             corners.empty()
                 ? cont::PolyhedronFaces()
                 : cont::PolyhedronFaces{{}, array(cellFaces), array(faceOffsets), array(corners)});
  cont::DataSet data(cells, {"points", random.Places(points, 3, random.Below(2) == 0)});
  data.SetPolygonal(polygonal);
  return data;
}

std::string DumpArray(const cont::UnknownArrayHandle& array) {
  std::string text = array.GetValueTypeName() + ':';
  if (array.GetComponentType() == ScalarType::String) {
    for (const std::string& value : array.GetStrings()) text += " [" + value + ']';
    return text + '\n';
  }
  cont::CallWithScalarType(array.GetComponentType(), [&]<typename T>(T) {
    const auto values = array.GetComponents<T>();
    for (const T value : values.ReadSpan()) {
      if constexpr (std::floating_point<T>) text += ' ' + FormatNumber(value);
      if constexpr (std::integral<T>) text += ' ' + std::to_string(value);
    }
  });
  return text + '\n';
}

std::string DumpFields(const std::vector<cont::Field>& fields) {
  std::vector<std::string> lines;
  for (const cont::Field& field : fields) {
    std::string& line = lines.emplace_back(field.IsPointField()  ? "point"
                                           : field.IsCellField() ? "cell"
                                                                 : "whole");
    line += " [" + field.GetName() + (field.HasIdType() ? "] ids" : "]");
    for (const std::string& name : field.GetComponentNames()) line += " (" + name + ')';
    for (int role = 0; role <= static_cast<int>(cont::FieldRole::ProcessIds); ++role)
      line += field.HasRole(static_cast<cont::FieldRole>(role)) ? " role " + std::to_string(role) : "";
    line += ' ' + DumpArray(field.GetData());
  }
  std::ranges::sort(lines);
  return std::accumulate(lines.begin(), lines.end(), std::string());
}

}  // namespace

plugin::Registry& GetFormats() {
  static plugin::Registry* const registry = [] {
    auto* made = new plugin::Registry;
    converters::RegisterFormats(*made);

    return made;
  }();
  return *registry;
}

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "vizlet-files-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw cont::ErrorFile("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() { std::filesystem::remove_all(path_); }

std::string ScratchFolder::Put(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::filesystem::remove(path_ / name);  // File systems flush what overwrites a file, which is slow.
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string ScratchFolder::Get(const std::string& name) const {
  std::string bytes(std::filesystem::file_size(path_ / name), '\0');
  std::ifstream(path_ / name, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::vector<std::string> ScratchFolder::List() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_))
    names.push_back(entry.path().lexically_relative(path_));
  std::ranges::sort(names);
  return names;
}

cont::DataSet MakeRandomDataSet(VtkKind kind, unsigned seed) {
  RandomParts random(seed);
  cont::DataSet data;
  if (kind != VtkKind::Table) {
    data = kind < VtkKind::PolyData ? MakeRandomGrid(kind, random)
                                    : MakeRandomMesh(kind == VtkKind::PolyData, random);
    random.AddFields(data, cont::Field::Association::Points, data.GetNumberOfPoints());
    random.AddFields(data, cont::Field::Association::Cells, data.GetNumberOfCells());
  }
  random.AddFields(data, cont::Field::Association::WholeDataSet, 1 + random.Below(3));
  return data;
}

cont::DataSet MakeRandomTriangles(unsigned seed) {
  RandomParts random(seed);
  const Id count = 1 + random.Below(20);
  std::vector<Id> ids;
  for (Id first = 0; first < count; ++first) ids.insert(ids.end(), {first, first + 1, first + 2});
  cont::CellSetSingleType<> cells;
  cells.Fill(count + 2, CELL_SHAPE_TRIANGLE, 3, cont::make_ArrayHandleMove(std::move(ids)));
  cont::DataSet data(cells, {"points", random.Places(count + 2, 3, true)});
  data.SetPolygonal(true);
  return data;
}

std::string Dump(const cont::DataSet& data) {
  std::string text = "kind " + std::to_string(static_cast<int>(converters::GetVtkKind(data))) + '\n';
  const cont::UnknownCellSet& cells = data.GetCellSet();
  if (!data.IsTable()) {
    text += "start " +
            DumpArray(cont::make_ArrayHandle({cells.GetExtent().Start, cells.GetExtent().PointDimensions}));
    text += "points " + DumpArray(data.GetCoordinateSystem().GetData().Freeze());
    text += "shapes " + DumpArray(cells.GetShapes());
    const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
    for (const cont::ArrayHandleIndices& indices : {cells.GetOffsets(), cells.GetConnectivity(),
                                                    faces.CellOffsets, faces.FaceOffsets, faces.Connectivity})
      text += DumpArray(indices.Widen());
  }
  for (const cont::Piece& piece : data.GetPieces())
    text += "piece " + std::to_string(piece.Points) + ' ' + std::to_string(piece.Cells) + '\n';
  return text + DumpFields(data.GetFields());
}

std::string Dump(const cont::DataTree& tree) {
  std::string text = tree.Leaf ? Dump(*tree.Leaf) : DumpFields(tree.Fields);
  for (const cont::DataTree& block : tree.Blocks)
    text += "block [" + block.Name + "] {\n" + Dump(block) + "}\n";
  return text;
}

}  // namespace vizlet::testing
