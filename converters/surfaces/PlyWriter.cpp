#include <algorithm>

#include "converters/detail/OutputFile.h"
#include "converters/detail/Polygonal.h"
#include "converters/surfaces/Ply.h"
#include "converters/surfaces/Surfaces.h"

namespace vizlet::converters::detail {
namespace {

/// The properties of the vertices or of the faces.
class PlyColumns {
public:
  void Add(const UnknownArrayHandle& values, std::span<const std::string_view> names) {
    for (const std::string_view name : names.first(AsSize(values.GetNumberOfComponents())))
      Header +=
          fmt::format("property {} {}\n", PlyTypeNames[static_cast<int>(values.GetComponentType())], name);
    columns_.push_back({values, GetBytes(values).data()});
  }

  void Append(std::string& bytes, Id item, bool ascii) const {
    for (const auto& [array, values] : columns_) {
      const ScalarType type = array.GetComponentType();
      const Id count = array.GetNumberOfComponents();
      if (ascii) {
        for (Id i = 0; i < count; ++i)
          AppendNumber(bytes += bytes.empty() || bytes.back() == '\n' ? "" : " ", values, type,
                       item * count + i);
        continue;
      }
      const std::size_t size = GetSize(type) * AsSize(count);
      bytes.resize(bytes.size() + size);
      CopyNumbers(values + AsSize(item) * size, {type, std::endian::little}, &bytes[bytes.size() - size],
                  type, count);
    }
    if (ascii) bytes += '\n';
  }

  std::string Header;

private:
  std::vector<std::pair<UnknownArrayHandle, const char*>> columns_;
};

bool FitsPlyProperty(const Field& field) {
  const std::string& name = field.GetName();
  const auto type = static_cast<std::size_t>(field.GetComponentType());
  const bool isTaken = name == "x" || name == "y" || name == "z" || name.starts_with("vertex_ind");
  return field.GetNumberOfComponents() == 1 && type < std::size(PlyTypeNames) &&
         !PlyTypeNames[type].empty() && !name.empty() && !isTaken && std::ranges::none_of(name, IsBlank);
}

void AddPlyColumns(const DataSet& data, Association association, PlyColumns& columns, FileOutput& output) {
  std::vector<const Field*> grouped;
  std::vector<std::string_view> taken;
  const auto addGroup = [&](const Field* field, const PlyGroup& group) {
    if (field == nullptr || field->GetAssociation() != association ||
        std::ranges::count(taken, group.Properties[0]) > 0)
      return;
    columns.Add(field->GetData(), group.Properties);
    grouped.push_back(field);
    taken.insert(taken.end(), group.Properties.begin(), group.Properties.end());
  };
  for (const PlyGroup& group : {PlyNormals, PlyTexture})
    addGroup(FindSurfaceField(data, group.Role, group.Components, group.Name, output), group);
  for (const Field& field : data.GetFields()) {
    const PlyGroup& colour = field.GetNumberOfComponents() == 4 ? PlyRgba : PlyRgb;
    const bool isColour =
        field.GetComponentType() == ScalarType::UInt8 && field.GetNumberOfComponents() == colour.Components;
    if (!isColour || (field.GetName() != colour.Name && !field.HasRole(colour.Role))) continue;
    addGroup(&field, colour);
    if (field.GetName() != colour.Name)
      output.Lose(fmt::format("the name of {}; it is read back as {}", Describe(field), Quoted(colour.Name)));
  }
  for (const Field& field : data.GetFields()) {
    if (field.GetAssociation() != association || std::ranges::count(grouped, &field) > 0) continue;
    if (FitsPlyProperty(field) && std::ranges::count(taken, field.GetName()) == 0) {
      columns.Add(field.GetData(), std::array<std::string_view, 1>{field.GetName()});
    } else {
      output.Lose(Describe(field));
    }
  }
}

}  // namespace

void WritePly(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  const SortedPolygonal sorted(FitInSurface(registry, tree, SurfaceCells::Polygons, output));
  const DataSet& data = sorted.Data;
  const Lists& faces = sorted.Groups[Polygons];
  if (!cont::FitsNarrowIndices(data.GetNumberOfPoints()))
    Fail("PLY has 32-bit indices, but there are {} points", data.GetNumberOfPoints());
  PlyColumns ofPoints;
  PlyColumns ofFaces;
  ofPoints.Add(GetExplicitPoints(data), std::array<std::string_view, 3>{"x", "y", "z"});
  AddPlyColumns(data, Association::Points, ofPoints, output);
  AddPlyColumns(data, Association::Cells, ofFaces, output);
  const exec::IndexLists lists{faces.Offsets.ReadPortal(), faces.Items.ReadPortal()};
  bool areShort = true;
  for (Id face = 0; face < faces.GetCount(); ++face)
    areShort = areShort && lists.GetNumberOfIndices(face) <= 255;

  const bool ascii = output.GetOptions().Ascii;
  OutputFile file(output.GetPath());
  file.Print("ply\nformat {} 1.0\ncomment Written by Vizlet\n", ascii ? "ascii" : "binary_little_endian");
  file.Print("element vertex {}\n{}", data.GetNumberOfPoints(), ofPoints.Header);
  file.Print("element face {}\nproperty list {} int vertex_indices\n{}end_header\n", faces.GetCount(),
             areShort ? "uchar" : "int", ofFaces.Header);
  file.WriteItems(data.GetNumberOfPoints(), 3 + data.GetNumberOfFields(),
                  [&](Id begin, Id end, std::string& bytes) {
                    for (Id point = begin; point < end; ++point) ofPoints.Append(bytes, point, ascii);
                  });
  file.WriteItems(faces.GetCount(), 4 + data.GetNumberOfFields(), [&](Id begin, Id end, std::string& bytes) {
    for (Id face = begin; face < end; ++face) {
      const Int32 size = lists.GetNumberOfIndices(face);
      if (ascii) AppendNumber(bytes, size);
      if (!ascii && areShort) bytes += static_cast<char>(size);
      if (!ascii && !areShort) AppendBytes(bytes, size, std::endian::little);
      for (Id i = lists.Offsets.Get(face); i < lists.Offsets.Get(face + 1); ++i) {
        const auto id = static_cast<Int32>(lists.Indices.Get(i));
        ascii ? AppendNumber(bytes += ' ', id) : AppendBytes(bytes, id, std::endian::little);
      }
      ofFaces.Append(bytes, face, ascii);
    }
  });
  file.Close();
}

}  // namespace vizlet::converters::detail
