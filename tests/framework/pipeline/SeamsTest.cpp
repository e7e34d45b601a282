#include <vizlet/cont/Seams.h>
#include <vizlet/cont/data/Validate.h>
#include <vizlet/pipeline/RunFilter.h>

#include "support/Cubes.h"
#include "support/OnEachDevice.h"
#include "support/Pieces.h"

namespace vizlet::test::seams {

using cont::DataSet;
using testing::ElementsAre;

DataSet Segment(Float64 from, Float64 to) {
  return MakeMesh({{from, 0, 0}, {to, 0, 0}}, {{CELL_SHAPE_LINE, {0, 1}}});
}

TEST(Appending, ShiftsPointsAndFacesOfEachPart) {
  const std::vector parts{MakeCube("tetrahedra", Id3(2)), DataSet(cont::CellSetExplicit<>(), {}),
                          MakeCube("polyhedra", Id3(3)), MakeCube("uniform", Id3(2))};
  const DataSet all = cont::Append(parts);
  cont::Validate(all);
  EXPECT_TRUE(all.GetPieces().empty());
  Id firstCell = 0;
  Id firstPoint = 0;
  for (const DataSet& part : parts) {
    for (Id cell = 0; cell < part.GetNumberOfCells(); ++cell) {
      Ids wanted = PointsOfCell(part, cell);
      for (Id& point : wanted) point += firstPoint;
      EXPECT_EQ(PointsOfCell(all, firstCell + cell), wanted);
      EXPECT_EQ(all.GetCellSet().GetCellShape(firstCell + cell), part.GetCellSet().GetCellShape(cell));
    }
    firstCell += part.GetNumberOfCells();
    firstPoint += part.GetNumberOfPoints();
  }
  EXPECT_EQ(all.GetCellSet().GetPolyhedronFaces().Connectivity.ReadPortal().Get(0),
            parts[2].GetCellSet().GetPolyhedronFaces().Connectivity.ReadPortal().Get(0) +
                parts[0].GetNumberOfPoints());
}

TEST(Appending, FieldsThatDifferAreWidenedFilledOrNamed) {
  std::vector parts{Segment(0, 1), Segment(1, 2)};
  parts[0].AddCellField("both", std::vector<Int32>{3});
  parts[1].AddCellField("both", std::vector<Float32>{0.5F});
  parts[0].AddCellField("one", std::vector<Float32>{7});
  parts[1].AddCellField("id", std::vector<Int64>{(Int64{1} << 60) + 1});
  std::vector<std::string> leftOut;
  const auto list = [&](const cont::Field& field) { leftOut.push_back(field.GetName()); };
  EXPECT_THAT(NumbersOf(cont::Append(parts, {.OnLeftOut = list}).GetField("both")), ElementsAre(3, 0.5));
  const DataSet filled = cont::Append(parts, {.FillsMissing = true, .OnLeftOut = list});
  EXPECT_THAT(NumbersOf(filled.GetField("one")), ElementsAre(7, testing::IsNan()));
  EXPECT_THAT(leftOut, ElementsAre("one", "id", "id"));
}

TEST(Seams, ThePiecesOfAMeshJoinIntoThatMesh) {
  for (const std::string kind : {"uniform", "tetrahedra", "polyhedra", "mixed"}) {
    for (const bool withGhosts : {false, true}) {
      const DataSet whole = cont::ExtractCells(MakeCube(kind, Id3(4, 3, 3)),
                                               cont::make_ArrayHandle<Id>({0, 1, 2, 3, 4, 5, 6, 7, 8}))
                                .Data;
      const DataSet joined = CloseSeams(InPieces(whole, 3, withGhosts));
      cont::Validate(joined);
      EXPECT_EQ(joined.GetNumberOfPoints(), whole.GetNumberOfPoints()) << kind;
      EXPECT_EQ(joined.GetNumberOfCells(), whole.GetNumberOfCells()) << kind;
      EXPECT_FALSE(joined.HasField(cont::GhostFieldName));
    }
  }
}

TEST(Seams, ACrackInsideAPieceOrBetweenGlobalIdsStaysOpen) {
  std::vector parts{cont::Append(std::vector{Segment(0, 1), Segment(1, 2)}), Segment(2, 3)};
  EXPECT_EQ(CloseSeams(cont::Append(parts, {.RecordsPieces = true})).GetNumberOfPoints(), 5);
  DataSet numbered = cont::Append(parts, {.RecordsPieces = true});
  cont::Field ids = cont::make_FieldPoint("ids", cont::ArrayHandleIndex(6));
  ids.SetRole(cont::FieldRole::GlobalIds);
  numbered.AddField(ids);
  EXPECT_EQ(CloseSeams(numbered).GetNumberOfPoints(), 6);
}

TEST(Seams, AGhostWhoseOwnerIsAbsentStays) {
  std::vector parts{Segment(0, 1), Segment(1, 2)};
  parts[1].AddCellField(cont::GhostFieldName, std::vector<UInt8>{1});
  const DataSet joined = CloseSeams(cont::Append(parts, {.RecordsPieces = true}));
  EXPECT_THAT(NumbersOf(joined.GetField(cont::GhostFieldName)), ElementsAre(0, 1));
}

TEST(Seams, AFilterThatAddsFieldsSeesOneMeshAndGivesThePiecesBack) {
  DataSet pieces = InPieces(
      CloseSeams(cont::Append(std::vector{Segment(0, 1), Segment(1, 2)}, {.RecordsPieces = true})), 2, true);
  cont::Field own = cont::make_FieldPoint("own", cont::make_ArrayHandle<Int64>({1, 2, 3, 4, 5, 6}));
  own.SetIdType(true);
  pieces.AddField(own);
  const plugin::Filter number{
      "number", "Numbers points and cells.", {}, [](DataSet mesh, const plugin::Arguments&) {
        mesh.AddPointField("n", cont::ArrayHandleIndex(mesh.GetNumberOfPoints()));
        mesh.AddCellField("n", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
        return mesh;
      }};
  const DataSet result = pipeline::RunFilter(plugin::Registry(), number, {}, pieces).Output.Leaf.value();
  EXPECT_EQ(result.GetPieces(), pieces.GetPieces());
  EXPECT_THAT(NumbersOf(result.GetPointField("n")), ElementsAre(0, 1, 2, 0, 1, 2));
  EXPECT_THAT(NumbersOf(result.GetCellField("n")), ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(NumbersOf(result.GetField("own")), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(NumbersOf(result.GetField(cont::GhostFieldName)), ElementsAre(0, 1, 0, 1));
}

}  // namespace vizlet::test::seams
