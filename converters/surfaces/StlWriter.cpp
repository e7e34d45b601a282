#include <algorithm>
#include <cmath>

#include <vizlet/cont/Append.h>

#include "converters/build/Polygonal.h"
#include "converters/surfaces/NamedParts.h"
#include "converters/surfaces/Stl.h"
#include "converters/surfaces/Surfaces.h"
#include "converters/text/OutputFile.h"

namespace vizlet::converters::detail {
namespace {

template <std::floating_point T>
void AppendStlTriangle(std::string& bytes, const std::array<Vec<T, 3>, 3>& corners, bool ascii) {
  const Vec3f_64 u = Vec3f_64(corners[1]) - Vec3f_64(corners[0]);
  const Vec3f_64 v = Vec3f_64(corners[2]) - Vec3f_64(corners[0]);
  const Vec3f_64 across(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]);
  const Float64 length = std::hypot(across[0], across[1], across[2]);
  const auto append = [&](std::string_view before, const auto& triple) {
    if (ascii) bytes += before;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      if (ascii) AppendNumber(bytes += ' ', triple[axis]);
      if (!ascii) AppendBytes(bytes, triple[axis], std::endian::little);
    }
  };
  append("facet normal", std::isnormal(length) ? Vec3f_32(across / Vec3f_64(length)) : Vec3f_32(0));
  if (ascii) bytes += "\n outer loop";
  for (const Vec<T, 3>& corner : corners) append("\n  vertex", corner);
  bytes += ascii ? std::string_view("\n endloop\nendfacet\n") : std::string_view("\0\0", 2);
}

/// Writes the triangles `cells`, or all of them if that is empty.
void WriteStlTriangles(OutputFile& file, const Lists& triangles, std::span<const Id> cells,
                       const UnknownArrayHandle& points, bool ascii) {
  const exec::IndexLists lists{triangles.Offsets.ReadPortal(), triangles.Items.ReadPortal()};
  const auto write = [&]<typename T>(const Vec<T, 3>* places) {
    file.WriteItems(cells.empty() ? triangles.GetCount() : std::ssize(cells), 12,
                    [&](Id begin, Id end, std::string& bytes) {
                      for (Id i = begin; i < end; ++i) {
                        const Id first = lists.Offsets.Get(cells.empty() ? i : cells[AsSize(i)]);
                        const auto corner = [&](Id index) {
                          return places[lists.Indices.Get(first + index)];
                        };
                        AppendStlTriangle<T>(bytes, {corner(0), corner(1), corner(2)}, ascii);
                      }
                    });
  };
  const char* const numbers = GetBytes(points).data();
  if (points.GetComponentType() == ScalarType::Float32)
    return write(reinterpret_cast<const Vec3f_32*>(numbers));
  write(reinterpret_cast<const Vec3f_64*>(numbers));
}

void WriteBinaryStl(const DataSet& data, const std::string& title, FileOutput& output) {
  const UnknownArrayHandle exact = GetExplicitPoints(data);
  const UnknownArrayHandle rounded = exact.ConvertTo(ScalarType::Float32);
  if (!cont::HaveSameValues(rounded.ConvertTo(exact.GetComponentType()), exact))
    output.Lose("double precision; the points are rounded to single, where ASCII would keep them");
  const Lists triangles = GetCellLists(data.GetCellSet());
  if (!std::in_range<UInt32>(triangles.GetCount()))
    Fail("STL counts its triangles in 32 bits, but there are {}", triangles.GetCount());
  std::string header = title + std::string(StlTitleSize - title.size(), ' ');
  AppendBytes(header, static_cast<UInt32>(triangles.GetCount()), std::endian::little);
  OutputFile file(output.GetPath());
  file.Write(header);
  WriteStlTriangles(file, triangles, {}, rounded, false);
  file.Close();
}

void WriteTextStl(const DataSet& data, const std::vector<std::string>& names, std::span<const Int32> ofCells,
                  FileOutput& output) {
  std::vector<std::vector<Id>> solids(names.size());
  for (Id cell = 0; const Int32 solid : ofCells) solids.at(AsSize(solid)).push_back(cell++);
  UnknownArrayHandle points = GetExplicitPoints(data);
  if (points.GetComponentType() != ScalarType::Float32) points = points.ConvertTo(ScalarType::Float64);
  const Lists triangles = GetCellLists(data.GetCellSet());
  OutputFile file(output.GetPath());
  const auto write = [&](std::string_view name, std::span<const Id> cells) {
    file.Print("solid {}\n", name);
    WriteStlTriangles(file, triangles, cells, points, true);
    file.Print("endsolid {}\n", name);
  };
  if (ofCells.empty()) write(names.size() == 1 && !names[0].empty() ? names[0] : UnnamedSolid, {});
  for (std::size_t solid = 0; solid < solids.size(); ++solid) {
    if (!solids[solid].empty()) write(names[solid], solids[solid]);
  }
  file.Close();
}

}  // namespace

void WriteStl(const plugin::Registry& registry, const DataTree& tree, FileOutput& output) {
  // Only text has room for several solids. It is chosen for those of an STL, and left to the user for others.
  const bool hasSolids = HasParts(tree, SolidParts);
  const bool namesParts = hasSolids || output.GetOptions().Ascii;
  const PartKind& kind = !hasSolids && HasParts(tree, GroupParts) ? GroupParts : SolidParts;
  DataTree numbered = tree;
  const std::vector<std::string> names =
      namesParts ? NumberParts(numbered, kind, true, output) : std::vector<std::string>();
  DataSet data = FitInSurface(registry, numbered, SurfaceCells::Triangles, output,
                              namesParts ? BlocksAs::NamedParts : BlocksAs::OneMesh);
  const cont::ArrayHandle<Int32> ofCells = TakePartIds(data, kind, names.size());
  for (const Field& field : data.GetFields()) output.Lose(Describe(field));

  const std::string title = names.size() == 1 && !names[0].empty() ? fmt::format("{}: {}", StlTitle, names[0])
                                                                   : std::string(StlTitle);
  if (output.GetOptions().Ascii || names.size() > 1 || title.size() > StlTitleSize)
    return WriteTextStl(data, names, ofCells.ReadSpan(), output);
  WriteBinaryStl(data, title, output);
}

}  // namespace vizlet::converters::detail
