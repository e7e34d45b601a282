// Ways to store or place a mesh that must not change what a filter finds in it.
#pragma once

#include <vizlet/cont/Seams.h>
#include <vizlet/cont/Winding.h>

#include "support/BuiltInFilters.h"
#include "support/Pieces.h"
#include "support/Rearranged.h"

namespace vizlet::test::invariance {

using cont::DataSet;
using cont::DataTree;
using cont::Field;

/// A turn, and then a shift.
struct Frame {
  /// Where the turn takes x, y and z.
  std::array<Vec3f_64, 3> Axes{Vec3f_64(1, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(0, 0, 1)};
  Vec3f_64 Shift{0};

  Vec3f_64 Turn(const Vec3f_64& v) const { return v[0] * Axes[0] + v[1] * Axes[1] + v[2] * Axes[2]; }
  Frame Inverse() const {
    Frame back;
    for (IdComponent i = 0; i < 3; ++i)
      back.Axes.at(static_cast<std::size_t>(i)) = {Axes[0][i], Axes[1][i], Axes[2][i]};
    back.Shift = -back.Turn(Shift);
    return back;
  }

  /// Three components are a vector, six a symmetric tensor in VTK's order, and nine a tensor by rows.
  Field Turn(const Field& field) const {
    const auto width = static_cast<std::size_t>(field.GetNumberOfComponents());
    if (width != 3 && width != 6 && width != 9) return field;
    const auto at = width == 6 ? std::array<std::size_t, 9>{0, 3, 5, 3, 1, 4, 5, 4, 2}
                               : std::array<std::size_t, 9>{0, 1, 2, 3, 4, 5, 6, 7, 8};
    const std::vector<Float64> old = NumbersOf(field);
    std::vector<Float64> turned = old;
    for (std::size_t first = 0; first < old.size(); first += width) {
      const auto row = [&](std::size_t i) {
        return Turn(Vec3f_64(old[first + at[3 * i]], old[first + at[3 * i + 1]], old[first + at[3 * i + 2]]));
      };
      for (IdComponent j = 0; j < 3; ++j) {
        const auto column = static_cast<std::size_t>(j);
        if (width == 3) turned[first + column] = row(0)[j];
        for (IdComponent i = 0; i < 3 && width > 3; ++i)
          turned[first + at[3 * static_cast<std::size_t>(i) + column]] =
              Turn(Vec3f_64(row(0)[j], row(1)[j], row(2)[j]))[i];
      }
    }
    return field.WithData({cont::ScalarType::Float64, field.GetNumberOfComponents(),
                           cont::make_ArrayHandleMove(std::move(turned)).GetStorage().GetBuffer()});
  }

  DataSet Move(DataSet data) const {
    for (const std::vector<Field> fields = data.GetFields(); const Field& field : fields)
      data.AddField(Turn(field));
    if (data.GetNumberOfPoints() == 0) return data;
    const auto points = cont::Snapshot(data.GetCoordinateSystem().GetPoints());
    for (Vec3f_64& point : points.WriteSpan()) point = Turn(point) + Shift;
    data.AddCoordinateSystem("points", points);
    data.SetCellSet(cont::WithoutBoxShapes(data.GetCellSet()));
    return data;
  }
};

/// The outer faces of solids, with the point values of their places and cell values that no solid has.
inline DataSet MakeBoundary(const DataSet& solids) {
  DataSet faces = Filtered("surface", {}, solids);
  faces.SetPolygonal(false);
  faces.AddCellField("weight", cont::ArrayHandleConstant<Float64>(0, faces.GetNumberOfCells()));
  return faces;
}

/// A rectilinear grid with its second axis running the other way.
inline DataSet WithReversedAxis(const DataSet& grid) {
  const auto reversed = [](const Id3& size) {
    Ids ids;
    for (Id i = 0; i < size[0] * size[1] * size[2]; ++i) {
      const Id3 at = exec::LogicalIndex(i, size);
      ids.push_back(exec::FlatIndex(Id3(at[0], size[1] - 1 - at[1], at[2]), size));
    }
    return cont::make_ArrayHandleMove(std::move(ids));
  };
  const Id3 size = grid.GetCellSet().GetExtent().PointDimensions;
  const cont::CoordinateSystem& points = grid.GetCoordinateSystem();
  DataSet turned(grid.GetCellSet(),
                 {"points", points.GetAxis(0), cont::Gather(points.GetAxis(1), reversed({1, size[1], 1})),
                  points.GetAxis(2)});
  cont::MapPointFields(grid, reversed(size), turned);
  cont::MapCellFields(grid, reversed(size - Id3(1)), turned);
  return turned;
}

struct Changed {
  DataTree Data;
  Frame Place = {};
};

/// The changes that `mesh` can undergo, by name.
inline std::map<std::string, Changed> MakeChanges(const DataSet& mesh, bool isSolid, std::mt19937& random) {
  std::map<std::string, Changed> changes;
  changes["renumbering"] = {Renumbered(mesh, random)};
  changes["pieces"] = {InPieces(mesh, 3)};
  changes["pieces with ghosts"] = {InPieces(mesh, 2, true)};
  changes["blocks"] = {InBlocks(mesh, 2)};
  changes["own points"] = {WithOwnPointsInEachCell(mesh)};
  if (isSolid) {
    changes["boundary faces"] = {
        CloseSeams(cont::Append(std::vector{mesh, MakeBoundary(mesh)}, {.RecordsPieces = true}))};
    changes["patches"].Data.Blocks = {mesh, MakeBoundary(mesh)};
    if (mesh.GetCoordinateSystem().GetKind() == cont::CoordinatesKind::Rectilinear) {
      changes["reversed axis"] = {WithReversedAxis(mesh)};
    } else {
      DataSet reversed = mesh;
      reversed.SetCellSet(cont::ReverseWinding(mesh));
      changes["reversed windings"] = {reversed};
    }
  }
  std::normal_distribution<Float64> normal;
  const auto direction = [&] { return Vec3f_64{normal(random), normal(random), normal(random)}; };
  const Vec3f_64 x = Normal(direction());
  const Vec3f_64 y = Normal(Cross(x, direction()));
  const Frame turn{{x, y, Cross(x, y)}};
  changes["turning"] = {turn.Move(mesh), turn};
  const Frame far{.Shift = {500000, 6000000, -3000}};
  changes["moving far"] = {far.Move(mesh), far};
  return changes;
}

}  // namespace vizlet::test::invariance
