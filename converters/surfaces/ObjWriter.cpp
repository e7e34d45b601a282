#include <algorithm>
#include <cmath>
#include <set>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/OutputFile.h"

namespace vizlet::converters::detail {
namespace {

/// A real array, whose values are spelt in their own precision.
class ObjNumbers {
public:
  explicit ObjNumbers(const UnknownArrayHandle& array) : array_(array), bytes_(GetBytes(array).data()) {}

  /// Appends up to three components of one value. False, with nothing appended, unless they are finite.
  bool Append(std::string& text, Id item) const {
    const std::size_t before = text.size();
    const Id width = array_.GetNumberOfComponents();
    const ScalarType type = array_.GetComponentType();
    for (Id i = item * width; i < item * width + std::min<Id>(width, 3); ++i) {
      AppendNumber(text += ' ', bytes_, type, i);
      if (type == ScalarType::Float32 ? std::isfinite(reinterpret_cast<const Float32*>(bytes_)[i])
                                      : std::isfinite(reinterpret_cast<const Float64*>(bytes_)[i]))
        continue;
      text.resize(before);
      return false;
    }
    return true;
  }

private:
  UnknownArrayHandle array_;
  const char* bytes_;
};

/// A vertex whose colour is not a number is written without one.
void WriteObjNumbers(OutputFile& file, std::string_view keyword, const UnknownArrayHandle& array,
                     const std::optional<ObjNumbers>& colours = {}) {
  const ObjNumbers numbers(array);
  file.WriteItems(array.GetNumberOfValues(), 3, [&](Id begin, Id end, std::string& text) {
    for (Id item = begin; item < end; ++item) {
      if (!numbers.Append(text += keyword, item))
        Fail(R"(OBJ holds finite numbers only, but the "{}" of point {} is not)", keyword, item);
      if (colours) colours->Append(text, item);
      text += '\n';
    }
  });
}

/// OBJ's colours go from 0 to 1.
std::optional<ObjNumbers> ScaleObjColours(const Field* field, FileOutput& output) {
  if (field == nullptr) return {};
  if (field->GetNumberOfComponents() == 4) output.Lose("the opacity in " + Describe(*field));
  if (IsFloatingPoint(field->GetComponentType())) return ObjNumbers(field->GetData());
  const auto scaled = field->GetData().ConvertTo(ScalarType::Float32).GetComponents<Float32>();
  for (Float32& value : scaled.WriteSpan()) value /= 255;
  return ObjNumbers(Regroup(scaled, field->GetNumberOfComponents()));
}

/// The parts that one keyword starts.
struct ObjPartList {
  std::string_view Keyword;
  const PartKind* Kind;
  std::vector<std::string> Names = {};
  cont::ArrayHandle<Int32> Ids = {};
  std::span<const Int32> OfCells = {};

  /// Starts the cell's part, unless the cell before is in it too.
  void Start(std::string& text, Id cell) const {
    const auto nameOf = [&](Id of) -> std::string_view {
      return of < 0 || Names.empty() ? std::string_view()
                                     : Names[OfCells.empty() ? 0 : AsSize(OfCells[AsSize(of)])];
    };
    if (nameOf(cell) != nameOf(cell - 1)) text += fmt::format("{} {}\n", Keyword, nameOf(cell));
  }
};

/// `first` is the number of the first of `cells` in the mesh.
void WriteObjCells(OutputFile& file, PolygonalGroup group, const Lists& cells, Id first,
                   std::span<const ObjPartList> parts, bool withTexture, bool withNormals) {
  const exec::IndexLists lists{cells.Offsets.ReadPortal(), cells.Items.ReadPortal()};
  file.WriteItems(cells.GetCount(), 9, [&](Id begin, Id end, std::string& text) {
    for (Id cell = begin; cell < end; ++cell) {
      for (const ObjPartList& part : parts) part.Start(text, first + cell);
      if (AsSize(lists.GetNumberOfIndices(cell)) <= group) continue;
      text += "plf"[group];
      for (Id i = lists.Offsets.Get(cell); i < lists.Offsets.Get(cell + 1); ++i) {
        const Id number = lists.Indices.Get(i) + 1;
        AppendNumber(text += ' ', number);
        if (withTexture) AppendNumber(text += '/', number);
        if (withNormals) AppendNumber(text += withTexture ? "/" : "//", number);
      }
      text += '\n';
    }
  });
}

void LoseShortCells(const PolygonalCells& groups, FileOutput& output) {
  for (const PolygonalGroup group : {Vertices, Lines, Polygons}) {
    const exec::IndexLists lists{groups[group].Offsets.ReadPortal(), groups[group].Items.ReadPortal()};
    for (Id cell = 0, count = groups[group].GetCount(); cell < count; ++cell) {
      if (AsSize(lists.GetNumberOfIndices(cell)) <= group)
        return output.Lose("cells with too few points for their kind");
    }
  }
}

}  // namespace

void WriteObj(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  // Solids and blocks become groups.
  const bool takesSolids = HasParts(tree, SolidParts) && !HasParts(tree, GroupParts);
  std::array<ObjPartList, 3> parts{
      {{"o", &ObjectParts}, {"g", takesSolids ? &SolidParts : &GroupParts}, {"usemtl", &MaterialParts}}};
  DataTree numbered = tree;
  for (ObjPartList& part : parts) {
    const bool isGroup = part.Keyword == "g";
    if (isGroup || HasParts(tree, *part.Kind))
      part.Names = NumberParts(numbered, *part.Kind, isGroup, output);
  }
  if (std::set(parts[1].Names.begin(), parts[1].Names.end()).size() < parts[1].Names.size())
    output.Lose("blocks or solids apart that have the same name, or none");
  SortedPolygonal sorted(
      FitInSurface(registry, numbered, SurfaceCells::LinesAndVertices, output, BlocksAs::NamedParts));
  for (ObjPartList& part : parts) {
    part.Ids = TakePartIds(sorted.Data, *part.Kind, part.Names.size());
    part.OfCells = part.Ids.ReadSpan();
  }
  LoseShortCells(sorted.Groups, output);

  const Field* normals = FindSurfaceField(sorted.Data, FieldRole::Normals, 3, "Normals", output);
  const Field* texture = FindSurfaceField(sorted.Data, FieldRole::TextureCoordinates, 2, "TCoords", output);
  const Field* colours = FindColours(sorted.Data, Association::Points, output);
  for (const Field& field : sorted.Data.GetFields())
    &field == normals || &field == texture || &field == colours ? LoseLabels(field, output)
                                                                : output.Lose(Describe(field));

  OutputFile file(output.GetPath());
  file.Write("# Written by Vizlet\n");
  // Readers take the vertices for doubles, so floats are spelt as doubles.
  WriteObjNumbers(file, "v", GetExplicitPoints(sorted.Data).ConvertTo(ScalarType::Float64),
                  ScaleObjColours(colours, output));
  if (texture != nullptr) WriteObjNumbers(file, "vt", texture->GetData());
  if (normals != nullptr) WriteObjNumbers(file, "vn", normals->GetData());
  for (Id first = 0; const PolygonalGroup group : {Vertices, Lines, Polygons}) {
    WriteObjCells(file, group, sorted.Groups[group], first, parts, group == Polygons && texture != nullptr,
                  group == Polygons && normals != nullptr);
    first += sorted.Groups[group].GetCount();
  }
  file.Close();
}

}  // namespace vizlet::converters::detail
