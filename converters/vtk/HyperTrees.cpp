#include "converters/vtk/HyperTrees.h"

#include <cmath>
#include <map>

#include <vtkCellData.h>
#include <vtkHyperTreeGrid.h>
#include <vtkHyperTreeGridNonOrientedGeometryCursor.h>
#include <vtkNew.h>

#include "converters/build/Cells.h"
#include "converters/build/Unread.h"
#include "converters/vtk/VtkArrays.h"

namespace vizlet::converters::detail {
namespace {

struct LeafCollector {
  /// Neighbours work out a shared corner in different ways, so each axis keeps the first of those values.
  std::array<std::map<Float64, Id>, 3> Planes;
  std::map<std::array<Id, 3>, Id> Numbers;
  std::vector<Vec3f_64> Points;
  std::vector<UInt8> Shapes;
  ListsBuilder Cells;
  /// The leaves' places in the grid's arrays.
  std::vector<Run> Leaves;

  void AddCorner(Vec3f_64 place, const Vec3f_64& size) {
    std::array<Id, 3> key{};
    for (IdComponent axis = 0; axis < 3; ++axis) {
      std::map<Float64, Id>& planes = Planes[AsSize(axis)];
      const Float64 slack = 1e-6 * std::abs(size[axis]);
      if (!std::isfinite(place[axis] + slack)) Fail("a cell's place is not a finite number");
      auto plane = planes.lower_bound(place[axis] - slack);
      if (plane == planes.end() || plane->first > place[axis] + slack)
        plane = planes.emplace(place[axis], std::ssize(planes)).first;
      place[axis] = plane->first;
      key[AsSize(axis)] = plane->second;
    }
    const auto [number, isNew] = Numbers.try_emplace(key, std::ssize(Points));
    if (isNew) Points.push_back(place);
    Cells.Items.push_back(number->second);
  }

  void Visit(vtkHyperTreeGridNonOrientedGeometryCursor& cursor, Id depth) {
    if (depth > MostNesting) Fail("its trees are deeper than the limit of {}", MostNesting);
    if (cursor.IsMasked()) return;
    if (!cursor.IsLeaf()) {
      for (unsigned char child = 0; child < cursor.GetNumberOfChildren(); ++child) {
        cursor.ToChild(child);
        Visit(cursor, depth + 1);
        cursor.ToParent();
      }
      return;
    }
    const Vec3f_64 size(cursor.GetSize()[0], cursor.GetSize()[1], cursor.GetSize()[2]);
    std::vector<Vec3f_64> corners{{cursor.GetOrigin()[0], cursor.GetOrigin()[1], cursor.GetOrigin()[2]}};
    std::size_t dimension = 0;
    for (IdComponent axis = 0; axis < 3; ++axis) {
      if (size[axis] == 0) continue;
      ++dimension;
      for (Vec3f_64 corner : std::vector(corners)) {
        corner[axis] += size[axis];
        corners.push_back(corner);
      }
    }
    for (const Vec3f_64& corner : corners) AddCorner(corner, size);
    Cells.EndList();
    constexpr UInt8 shapes[] = {CELL_SHAPE_VERTEX, CELL_SHAPE_LINE, CELL_SHAPE_PIXEL, CELL_SHAPE_VOXEL};
    Shapes.push_back(shapes[dimension]);
    AppendRun(Leaves, 0, cursor.GetGlobalNodeIndex(), 1);
  }
};

}  // namespace

DataSet CopyHyperTreeLeaves(vtkHyperTreeGrid& grid) {
  LeaveUnread("the trees of a hyper tree grid; its leaves are an unstructured mesh");
  LeafCollector leaves;
  vtkHyperTreeGrid::vtkHyperTreeGridIterator trees;
  grid.InitializeTreeIterator(trees);
  const vtkNew<vtkHyperTreeGridNonOrientedGeometryCursor> cursor;
  for (vtkIdType tree = 0; trees.GetNextTree(tree) != nullptr;) {
    grid.InitializeNonOrientedGeometryCursor(cursor, tree);
    leaves.Visit(*cursor, 0);
  }
  const Id points = std::ssize(leaves.Points);
  DataSet data(MakeCells(points, cont::make_ArrayHandleMove(std::move(leaves.Shapes)), leaves.Cells.Finish()),
               {PointsName, cont::make_ArrayHandleMove(std::move(leaves.Points))});
  DataSet ofNodes;
  BorrowFields(grid.GetCellData(), Association::Cells, ofNodes);
  for (const Field& field : ofNodes.GetFields()) {
    for (const Run& run : leaves.Leaves) {
      if (run.From < 0 || run.From + run.Count > field.GetNumberOfValues())
        Fail("{} has too few values", Describe(field));
    }
    data.AddField(
        field.WithData(Splice(std::array{field.GetData()}, leaves.Leaves, data.GetNumberOfCells())));
  }
  return data;
}

}  // namespace vizlet::converters::detail
