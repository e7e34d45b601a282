#include <set>

#include <vizlet/cont/neighbors/Neighbors.h>

#include "support/MeshKinds.h"
#include "support/OnEachDevice.h"
#include "support/Rearranged.h"

namespace vizlet::test::neighbors {

using Lists = std::vector<Ids>;
using testing::ElementsAre;

Lists ListsOf(const cont::Neighbors& neighbors) {
  Lists lists;
  for (const exec::NeighborIds& ids : ValuesOf(neighbors)) lists.emplace_back(begin(ids), end(ids));
  return lists;
}
Lists OfPoints(const cont::DataSet& mesh) { return ListsOf(cont::PointNeighbors(mesh)); }
Lists OfCells(const cont::DataSet& mesh) { return ListsOf(cont::CellNeighbors(mesh)); }

Id CountPairs(const Lists& lists) {
  Id ends = 0;
  for (const Ids& list : lists) ends += std::ssize(list);
  return ends / 2;
}

TEST(Neighbors, AreMutualAndListedOnceOnEveryKindOfMesh) {
  for (const auto& [kind, mesh] : MakeMeshKinds()) {
    for (const Lists& lists : {OfPoints(mesh), OfCells(mesh)}) {
      for (Id own = 0; const Ids& list : lists) {
        for (const Id other : list) {
          EXPECT_NE(other, own) << kind;
          EXPECT_EQ(std::ranges::count(lists.data()[other], own), 1) << kind;
        }
        ++own;
      }
    }
  }
}

TEST(Neighbors, OfSolidsThatFillACubeMeetEulersFormula) {
  for (const std::string& kind : CubeKinds) {
    const cont::DataSet mesh = MakeCube(kind, Id3(4, 3, 3));
    const Lists ofPoints = OfPoints(mesh);
    const Id points = std::ssize(ofPoints) - std::ranges::count(ofPoints, Ids{});
    // Each cell has 2 - V + E faces, and those between two cells are counted twice.
    Id faces = -CountPairs(OfCells(mesh));
    const cont::CellEdges edges(mesh);
    for (Id cell = 0; const exec::EdgeList& own : ValuesOf(edges))
      faces += 2 - mesh.GetCellSet().GetNumberOfPointsInCell(cell++) + own.GetNumberOfComponents();
    EXPECT_EQ(points - CountPairs(ofPoints) + faces - mesh.GetNumberOfCells(), 1) << kind;
  }
}

TEST(Neighbors, OfAGridAreThoseOfItsCells) {
  for (const Id3& size : {Id3(4, 3, 2), Id3(3, 1, 4), Id3(1, 5, 1)}) {
    const cont::DataSet grid = trials::MakeGrid(size);
    const cont::DataSet cells = RunOfCells(grid, 0, grid.GetNumberOfCells());
    EXPECT_EQ(OfPoints(grid), OfPoints(cells));
    EXPECT_EQ(OfCells(grid), OfCells(cells));
  }
}

TEST(Neighbors, FollowTheEdgesOfStripsPolygonsAndLines) {
  const auto kinds = MakeMeshKinds();
  EXPECT_THAT(OfPoints(kinds.at("strips"))[5], ElementsAre(0, 1, 4, 6, 9, 10));
  EXPECT_EQ(OfCells(kinds.at("polygons")), (Lists{{1, 2}, {0}, {0}}));
  EXPECT_THAT(OfPoints(kinds.at("lines"))[6], ElementsAre(5, 10));
  EXPECT_EQ(OfCells(kinds.at("lines")), (Lists{{1}, {0}}));
  EXPECT_EQ(CountPairs(OfPoints(kinds.at("vertices"))), 0);
  EXPECT_EQ(OfPoints(kinds.at("bare points")), Lists(16));
}

TEST(Neighbors, OfACellHaveItsDimensionAndAWholeSide) {
  // A wedge that is written as a hexahedron, a tetrahedron on its end, and that end as a stored face.
  const cont::DataSet mesh = detail::OnSheet({{CELL_SHAPE_HEXAHEDRON, {0, 1, 2, 2, 4, 5, 6, 6}},
                                              {CELL_SHAPE_TETRA, {4, 5, 6, 9}},
                                              {CELL_SHAPE_TRIANGLE, {4, 5, 6}},
                                              {CELL_SHAPE_TETRA, {0, 1, 5, 12}}});
  EXPECT_EQ(OfCells(mesh), (Lists{{1}, {0}, {}, {}}));
}

TEST(Neighbors, OfACurvedCellsNodesAreTheNodesNextToThem) {
  const cont::DataSet mesh = detail::OnSheet({{22, {0, 2, 8, 1, 5, 4}}, {22, {2, 10, 8, 6, 9, 5}}});
  EXPECT_THAT(OfPoints(mesh)[0], ElementsAre(1, 4));
  EXPECT_THAT(OfPoints(mesh)[5], ElementsAre(1, 2, 4, 6, 8, 9));
  EXPECT_EQ(OfCells(mesh), (Lists{{1}, {0}}));
  const cont::CellEdges edges(mesh);
  const exec::EdgeList first = ValuesOf(edges)[0];
  EXPECT_THAT(std::vector(begin(first), end(first)), ElementsAre(Id2(0, 2), Id2(2, 8), Id2(8, 0)));
}

TEST(Neighbors, AreNotJoinedByHiddenCells) {
  cont::DataSet line = trials::MakeGrid({5, 1, 1});
  line.AddCellField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 32, 0});
  EXPECT_EQ(OfPoints(line), (Lists{{1}, {0, 2}, {1}, {4}, {3}}));
  EXPECT_EQ(OfCells(line), (Lists{{1}, {0}, {}, {}}));
}

TEST(Neighbors, ReachAcrossTheCellsOfADiscontinuousMesh) {
  const cont::DataSet shared = MakeCube("tetrahedra", Id3(3));
  const cont::DataSet apart = WithOwnPointsInEachCell(shared);
  EXPECT_EQ(OfCells(apart), OfCells(shared));
  const Ids original = ValuesOf(shared.GetCellSet().GetConnectivity());
  const Lists expected = OfPoints(shared);
  for (Id point = 0; Ids list : OfPoints(apart)) {
    EXPECT_EQ(std::ranges::count_if(list, [&](Id other) { return other / 4 == point / 4; }), 3);
    for (Id& other : list) other = original.data()[other];
    EXPECT_THAT(list, testing::UnorderedElementsAreArray(expected.data()[original.data()[point++]]));
  }
}

TEST(CellEdge, AnswersForEveryShapeOrNamesTheArgumentThatCan) {
  const auto count = [](UInt8 shape, IdComponent points) {
    IdComponent edges = -1;
    return exec::CellEdgeNumberOfEdges(points, CellShapeTagGeneric(shape), edges) == ErrorCode::Success
               ? edges
               : -1;
  };
  EXPECT_EQ(count(CELL_SHAPE_TRIANGLE_STRIP, 6), 9);
  EXPECT_EQ(count(CELL_SHAPE_POLY_VERTEX, 6), 0);
  EXPECT_EQ(count(24, 10), 6);
  EXPECT_EQ(count(36, 10), 5);
  EXPECT_EQ(count(79, 64), 12);
  EXPECT_EQ(count(CELL_SHAPE_TETRA, 5), -1);
  IdComponent edges = 0;
  EXPECT_THAT(ErrorString(exec::CellEdgeNumberOfEdges(8, CellShapeTagGeneric(CELL_SHAPE_POLYHEDRON), edges)),
              testing::HasSubstr("CellEdgesIn"));
  EXPECT_EQ(ValuesOf(cont::CellEdges(detail::ConcavePolyhedron()))[0].GetNumberOfComponents(), 18);
}

}  // namespace vizlet::test::neighbors
