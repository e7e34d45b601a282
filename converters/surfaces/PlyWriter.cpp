#include <algorithm>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Ply.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/OutputFile.h"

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

/// Reports the fields of one component whose names make readers take them for the components of another.
void LoseToPlyGroups(const DataSet& data, Association association, std::vector<std::string_view> written,
                     FileOutput& output) {
  std::vector<std::string_view> groups;
  for (const PlyGroup& group : PlyGroups) {
    const auto properties = std::span(group.Properties).first(AsSize(group.Components));
    const auto isWritten = [&](std::string_view name) { return std::ranges::count(written, name) > 0; };
    if (std::ranges::count(groups, group.Name) > 0 || !std::ranges::all_of(properties, isWritten)) continue;
    groups.emplace_back(group.Name);
    for (const std::string_view name : properties) {
      std::erase(written, name);
      if (const Field* field = data.FindField(std::string(name), association))
        output.Lose(fmt::format("the name of {}; it is read back as a component of {}", Describe(*field),
                                Quoted(group.Name)));
    }
  }
}

void AddPlyColumns(const DataSet& data, Association association, PlyColumns& columns, FileOutput& output) {
  std::vector<const Field*> grouped;
  std::vector<std::string_view> taken;
  const auto addGroup = [&](const Field* field, const PlyGroup& group) {
    if (field == nullptr || field->GetAssociation() != association) return;
    columns.Add(field->GetData(), group.Properties);
    LoseLabels(*field, output);
    grouped.push_back(field);
    taken.insert(taken.end(), group.Properties.begin(), group.Properties.begin() + group.Components);
  };
  for (const PlyGroup& group : {PlyNormals, PlyTexture})
    addGroup(FindSurfaceField(data, group.Role, group.Components, group.Name, output), group);
  if (const Field* colours = FindColours(data, association, output))
    addGroup(colours, colours->GetNumberOfComponents() == 4 ? PlyRgba : PlyRgb);
  const std::vector<std::string_view> ofGroups = taken;
  for (const Field& field : data.GetFields()) {
    if (field.GetAssociation() != association || std::ranges::count(grouped, &field) > 0) continue;
    if (FitsPlyProperty(field) && std::ranges::count(ofGroups, field.GetName()) == 0) {
      columns.Add(field.GetData(), std::array<std::string_view, 1>{field.GetName()});
      LoseLabels(field, output);
      taken.emplace_back(field.GetName());
    } else {
      output.Lose(Describe(field));
    }
  }
  LoseToPlyGroups(data, association, std::move(taken), output);
}

/// Takes the names of a single mesh's parts, as lines of the header.
std::string TakePlyPartNames(DataTree& tree) {
  std::string comments;
  for (const PartKind* kind : PartKinds) {
    for (const auto& [number, name] : tree.Leaf ? TakePartNames(*tree.Leaf, *kind) : PartNames())
      comments += fmt::format("comment {} {} {} {}\n", PlyPartComment, kind->Noun, number, name);
  }
  return comments;
}

}  // namespace

void WritePly(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  DataTree unnamed = tree;
  const std::string partNames = TakePlyPartNames(unnamed);
  const SortedPolygonal sorted(FitInSurface(registry, unnamed, SurfaceCells::ShortPolygons, output));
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

  const bool ascii = output.GetOptions().Ascii;
  OutputFile file(output.GetPath());
  file.Print("ply\nformat {} 1.0\ncomment Written by Vizlet\n{}", ascii ? "ascii" : "binary_little_endian",
             partNames);
  file.Print("element vertex {}\n{}", data.GetNumberOfPoints(), ofPoints.Header);
  file.Print("element face {}\nproperty list uchar int vertex_indices\n{}end_header\n", faces.GetCount(),
             ofFaces.Header);
  file.WriteItems(data.GetNumberOfPoints(), 3 + data.GetNumberOfFields(),
                  [&](Id begin, Id end, std::string& bytes) {
                    for (Id point = begin; point < end; ++point) ofPoints.Append(bytes, point, ascii);
                  });
  file.WriteItems(faces.GetCount(), 4 + data.GetNumberOfFields(), [&](Id begin, Id end, std::string& bytes) {
    for (Id face = begin; face < end; ++face) {
      const Int32 size = lists.GetNumberOfIndices(face);
      ascii ? AppendNumber(bytes, size) : bytes.push_back(static_cast<char>(size));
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
