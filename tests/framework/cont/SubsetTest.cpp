#include <set>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/data/Validate.h>

#include "support/Cubes.h"
#include "support/Meshes.h"
#include "support/OnEachDevice.h"

namespace vizlet::test {
namespace {

using testing::ElementsAre;

cont::DataSet WithOwnIds(cont::DataSet mesh) {
  mesh.AddPointField("point", cont::ArrayHandleIndex(mesh.GetNumberOfPoints()));
  mesh.AddCellField("cell", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
  return mesh;
}

TEST(Subset, HasTheChosenCellsOfEveryKindOfMeshInTheirOrder) {
  for (const std::string& kind : CubeKinds) {
    for (const auto unused : {cont::UnusedPoints::Drop, cont::UnusedPoints::Keep}) {
      SCOPED_TRACE(kind);
      const cont::DataSet whole = WithOwnIds(MakeCube(kind, {6, 5, 4}));
      const Ids chosen{31, 4, 5, 6, 0, 4, whole.GetNumberOfCells() - 1};
      const auto [part, sources] =
          cont::ExtractCells(whole, cont::make_ArrayHandle(chosen, CopyFlag::On), unused);
      cont::Validate(part);
      const Ids old = ValuesOf(part.GetPointField("point").GetData().GetComponents<Id>());
      EXPECT_EQ(ValuesOf(part.GetCellField("cell").GetData().GetComponents<Id>()), chosen);
      EXPECT_EQ(part.GetCoordinateSystem().GetKind(), cont::CoordinatesKind::Explicit);
      const auto places = ValuesOf(part.GetCoordinateSystem().GetPoints());
      const auto oldPlaces = ValuesOf(whole.GetCoordinateSystem().GetPoints());
      std::set<Id> used;
      for (Id cell = 0; const Id source : chosen) {
        EXPECT_EQ(part.GetCellSet().GetCellShape(cell), whole.GetCellSet().GetCellShape(source));
        Ids points = PointsOfCell(part, cell++);
        for (Id& point : points) {
          const auto at = static_cast<std::size_t>(point);
          used.insert(point = old[at]);
          EXPECT_EQ(places[at], oldPlaces[static_cast<std::size_t>(point)]);
        }
        // A left-handed grid's cells are turned upright.
        if (kind == "mirrored" || kind == "rectilinear")
          std::rotate(points.begin(), points.begin() + 4, points.end());
        EXPECT_EQ(points, PointsOfCell(whole, source));
      }
      if (unused == cont::UnusedPoints::Keep) {
        EXPECT_EQ(part.GetNumberOfPoints(), whole.GetNumberOfPoints());
      } else {
        EXPECT_EQ(old, Ids(used.begin(), used.end()));
        EXPECT_EQ(ValuesOf(sources), old);
      }
    }
  }
}

TEST(Subset, RenumbersTheFacesOfPolyhedra) {
  const cont::DataSet whole =
      MakeMesh(std::vector<Vec3f_64>(7, Vec3f_64(0)),
               {{CELL_SHAPE_LINE, {0, 1}},
                {CELL_SHAPE_POLYHEDRON, {2, 3, 5, 6}, {{2, 5, 3}, {2, 3, 6}, {3, 5, 6}, {5, 2, 6}}}});
  const auto facesOf = [&](Id cell) {
    return cont::ExtractCells(whole, cont::make_ArrayHandle({cell})).Data.GetCellSet().GetPolyhedronFaces();
  };
  EXPECT_THAT(ValuesOf(facesOf(1).Connectivity), ElementsAre(0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3));
  EXPECT_TRUE(facesOf(0).IsEmpty());
  EXPECT_THAT([&] { facesOf(2); }, Refuses<cont::ErrorBadValue>("cell 2 among 2"));
  EXPECT_EQ(cont::ExtractCells(whole, {}).Data.GetNumberOfPoints(), 0);
}

TEST(Subset, GhostsAndCellsAtBlankedPointsAreNotVisible) {
  cont::DataSet row(cont::CellSetStructured<1>(6), {"points", Id3(6, 1, 1)});
  row.AddPointField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 0, 0, 0, 0});
  EXPECT_EQ(cont::FindVisibleCells(row).GetNumberOfValues(), 0);
  row.AddPointField(cont::GhostFieldName, std::vector<UInt8>{1, 0, 0, 0, cont::HiddenPointBit, 0});
  row.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1, 2, 0, 0});
  EXPECT_THAT(ValuesOf(cont::FindVisibleCells(row)), ElementsAre(true, false, true, false, false));
  EXPECT_THAT(ValuesOf(cont::KeepVisibleCells(row).GetCellSet().GetConnectivity()), ElementsAre(0, 1, 2, 3));
}

TEST(Subset, ListsAndNumbersAcrossChunks) {
  std::mt19937 random(3);
  const auto flags = cont::AllocateArrayHandle<bool>(20000);
  Ids wanted;
  for (Id i = 0; bool& flag : flags.WriteSpan()) {
    flag = random() % 3 == 0 && (i < 4000 || i > 9000);
    if (flag) wanted.push_back(i);
    ++i;
  }
  const cont::ArrayHandle<Id> ids = cont::ListTrue(flags);
  EXPECT_EQ(ValuesOf(ids), wanted);
  EXPECT_EQ(ValuesOf(cont::NumberUsedPoints({ids}, 20000)), wanted);
  EXPECT_EQ(ValuesOf(ids), ValuesOf(cont::ArrayHandleIndex(std::ssize(wanted))));
}

}  // namespace
}  // namespace vizlet::test
