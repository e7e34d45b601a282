#include <cmath>

#include "converters/detail/OutputFile.h"
#include "converters/detail/Polygonal.h"
#include "converters/surfaces/Surfaces.h"

namespace vizlet::converters::detail {
namespace {

/// Readers take the numbers for doubles, so floats are spelt as doubles.
void WriteObjNumbers(OutputFile& file, std::string_view keyword, const UnknownArrayHandle& array) {
  const auto numbers = array.ConvertTo(ScalarType::Float64).GetComponents<Float64>();
  const Id width = array.GetNumberOfComponents();
  file.WriteItems(array.GetNumberOfValues(), width,
                  [&, values = numbers.ReadSpan().data()](Id begin, Id end, std::string& text) {
                    for (Id item = begin; item < end; ++item) {
                      text += keyword;
                      for (Id i = item * width; i < (item + 1) * width; ++i) {
                        if (!std::isfinite(values[i]))
                          Fail("OBJ holds finite numbers only, but point {} has {}", item, values[i]);
                        AppendNumber(text += ' ', values[i]);
                      }
                      text += '\n';
                    }
                  });
}

void WriteObjCells(OutputFile& file, char keyword, int fewest, const Lists& cells, bool withTexture,
                   bool withNormals) {
  const exec::IndexLists lists{cells.Offsets.ReadPortal(), cells.Items.ReadPortal()};
  file.WriteItems(cells.GetCount(), 9, [&](Id begin, Id end, std::string& text) {
    for (Id cell = begin; cell < end; ++cell) {
      if (lists.GetNumberOfIndices(cell) < fewest) continue;
      text += keyword;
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

}  // namespace

void WriteObj(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  const SortedPolygonal sorted(FitInSurface(registry, tree, SurfaceCells::LinesAndVertices, output));
  const Field* normals = FindSurfaceField(sorted.Data, FieldRole::Normals, 3, "Normals", output);
  const Field* texture = FindSurfaceField(sorted.Data, FieldRole::TextureCoordinates, 2, "TCoords", output);
  for (const Field& field : sorted.Data.GetFields()) {
    if (&field != normals && &field != texture) output.Lose(Describe(field));
  }
  OutputFile file(output.GetPath());
  file.Write("# Written by Vizlet\n");
  WriteObjNumbers(file, "v", GetExplicitPoints(sorted.Data));
  if (texture != nullptr) WriteObjNumbers(file, "vt", texture->GetData());
  if (normals != nullptr) WriteObjNumbers(file, "vn", normals->GetData());
  WriteObjCells(file, 'p', 1, sorted.Groups[Vertices], false, false);
  WriteObjCells(file, 'l', 2, sorted.Groups[Lines], false, false);
  WriteObjCells(file, 'f', 3, sorted.Groups[Polygons], texture != nullptr, normals != nullptr);
  file.Close();
}

}  // namespace vizlet::converters::detail
