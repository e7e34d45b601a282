#include <vizlet/cont/data/Validate.h>
#include <vizlet/mesh/NewMesh.h>
#include <vizlet/mesh/Results.h>

#include "plugins/cut/Measures.h"
#include "ranks/filters/Inputs.h"
#include "support/OnRanks.h"
#include "support/SameData.h"

namespace vizlet::test {
namespace {

using cont::DataSet;
using testing::ElementsAre;

VIZLET_DEVICE_SUITE(NewMesh);

struct CellsToMesh : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, MeshOut);
  using ExecutionSignature = void(PointIndices, _2);
};

struct KeepEachCell : CellsToMesh {
  VIZLET_EXEC void operator()(const auto&, auto& mesh) const { mesh.KeepCell(); }
};

/// Two triangles and a line on each hexahedron's base, from a table or one by one.
struct SplitBase : CellsToMesh {
  bool UsesTable;

  VIZLET_EXEC void operator()(const auto& ids, auto& mesh) const {
    const UInt8 shapes[] = {CELL_SHAPE_TRIANGLE, CELL_SHAPE_LINE, CELL_SHAPE_TRIANGLE};
    const UInt8 ends[] = {3, 5, 8};
    const UInt8 corners[] = {0, 1, 2, 1, 3, 0, 2, 3};
    if (UsesTable) return mesh.AddCells(3, shapes, ends, [&](IdComponent i) { return ids[corners[i]]; });
    mesh.AddCell(CELL_SHAPE_TRIANGLE, {ids[0], ids[1], ids[2]});
    mesh.AddCell(CELL_SHAPE_LINE, {ids[1], ids[3]});
    mesh.AddCell(CELL_SHAPE_TRIANGLE, {ids[0], ids[2], ids[3]});
  }
};

/// Divides each hexahedron into 27.
struct DivideInThirds : CellsToMesh {
  VIZLET_EXEC void operator()(const auto& ids, auto& mesh) const {
    const auto cornerAt = [](IdComponent corner) {
      return exec::LogicalIndex(SwapFarCorners(corner), Id3(2));
    };
    for (Id part = 0; part < 27; ++part) {
      mesh.AddCell(CELL_SHAPE_HEXAHEDRON, 8, [&](IdComponent own) {
        const Vec3f_64 at = Vec3f_64(exec::LogicalIndex(part, Id3(3)) + cornerAt(own)) / 3.0;
        Vec<Float64, 8> weights(1);
        for (IdComponent corner = 0; corner < 8; ++corner) {
          for (IdComponent axis = 0; axis < 3; ++axis)
            weights[corner] *= cornerAt(corner)[axis] == 1 ? at[axis] : 1 - at[axis];
        }
        return mesh.AddBlend(ids, weights);
      });
    }
  }
};

/// Neighbours name the point on their edge from opposite ends, with weights that differ in their last bit.
struct JoinEdgePoints : CellsToMesh {
  VIZLET_EXEC void operator()(const auto& ids, auto& mesh) const {
    mesh.AddCell(CELL_SHAPE_QUAD, 4, [&](IdComponent i) {
      return mesh.AddEdgePoint(ids[i], ids[(i + 1) % 4], i < 2 ? 0.1 : 0.9);
    });
  }
};

struct MakeVertexAtPoint : worklet::WorkletVisitPointsWithCells {
  using ControlSignature = void(CellSetIn, MeshOut);
  using ExecutionSignature = void(InputIndex, _2);
  VIZLET_EXEC void operator()(Id point, auto& mesh) const { mesh.AddCell(CELL_SHAPE_VERTEX, {point}); }
};

/// Cells that share a corner place points that are alike in all, and must still stay apart.
struct JoinCornersToPlace : CellsToMesh {
  VIZLET_EXEC void operator()(const auto& ids, auto& mesh) const {
    for (const Id corner : ids) mesh.AddCell(CELL_SHAPE_LINE, {corner, mesh.AddPoint(Vec3f_64(9), corner)});
  }
};

struct PlaceCopy : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, MeshOut, FieldOut);
  using ExecutionSignature = _3(InputIndex, _1, _2);
  VIZLET_EXEC Id operator()(Id point, const Vec3f_64& place, auto& mesh) const {
    return mesh.AddPoint(2.0 * place, point);
  }
};

struct UseCopies : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, MeshOut);
  using ExecutionSignature = void(_2, _3);
  VIZLET_EXEC void operator()(const auto& copies, auto& mesh) const {
    mesh.CopyCell([&](IdComponent i) -> Id { return copies[i]; });
  }
};

DataSet RemakeOverCopies(const DataSet& input) {
  const cont::NewMesh mesh(input);
  const cont::ArrayHandle<Id> copies;
  cont::Invoker{}(PlaceCopy{}, input.GetCoordinateSystem().GetPoints(), mesh, copies);
  cont::Invoker{}(UseCopies{}, input.GetCellSet(), copies, mesh);
  return mesh.Finish();
}

/// Each case is for the unit square of two triangles.
struct EmitOneCase : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, MeshOut);

  VIZLET_EXEC void operator()(Id number, auto& mesh) const {
    const auto vertex = [&](Id point) { mesh.AddCell(CELL_SHAPE_VERTEX, {point}); };
    if (number == 0) {
      mesh.SetSourceCell(1);
      mesh.AddEdgePoint(1, 2, 0.5);
      const Id edge = mesh.AddEdgePoint(0, 1, 0.25);
      const Id inner = mesh.AddInnerPoint(2, [&](IdComponent i) { return i == 0 ? edge : 3; });
      mesh.AddCell(
          CELL_SHAPE_POLY_VERTEX,
          {2, mesh.AddEdgePoint(1, 0, 0.75), edge, mesh.AddEdgePoint(0, 1, 0.5), inner,
           mesh.AddBlend({1, 2, 3}, {2, 1, 1}), mesh.AddPoint({7, 8, 9}, edge), mesh.AddEdgePoint(0, 2, 1)});
    } else if (number == 1) {
      const Id apex = mesh.AddPoint({0, 0, 3}, 0);
      mesh.AddFace({0, 3, 2, 1});
      for (Id side = 0; side < 4; ++side) mesh.AddFace({side, (side + 1) % 4, apex});
      mesh.AddCell(CELL_SHAPE_POLYHEDRON, {0, 1, 2, 3, apex});
    }
    if (number == 2) vertex(4);
    if (number == 3) vertex(mesh.AddEdgePoint(0, 1, 1.5));
    if (number == 4) vertex(mesh.AddEdgePoint(0, -1, 0.5));
    if (number == 5) vertex(mesh.AddPoint({0, 0, 0}, mesh.AddPoint({0, 0, 0}, 0)));
    if (number == 6) vertex(mesh.AddBlend({0, 1}, {1, -1}));
    if (number == 7) mesh.AddFace({0, 1, 2});
    if (number == 8 && !mesh.IsCounting) mesh.AddEdgePoint(0, 1, 0.5);
    if (number == 8) vertex(0);
  }
};

DataSet MakeSquare() {
  DataSet square = MakeMesh({{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}},
                            {{CELL_SHAPE_TRIANGLE, {0, 1, 2}}, {CELL_SHAPE_TRIANGLE, {0, 2, 3}}});
  cont::Field heat = cont::make_FieldPoint("heat", cont::make_ArrayHandle<Float32>({0, 8, 24, 16}));
  heat.SetUnits("K");
  heat.SetRole(cont::FieldRole::Scalars);
  square.AddField(heat);
  square.AddPointField("NodeId", std::vector<Int32>{10, 20, 30, 40});
  square.AddCellField("area", std::vector<Int32>{5, 6});
  square.AddField("time", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle<Float64>({2.5}));
  return square;
}

DataSet EmitCases(const cont::Invoker& invoke, const std::vector<Id>& cases) {
  const cont::NewMesh mesh(MakeSquare());
  for (const Id number : cases) invoke(EmitOneCase{}, cont::make_ArrayHandle<Id>({number}), mesh);
  return mesh.Finish();
}

/// A field's values at the points of the first cell.
std::vector<Float64> AtFirstCell(const DataSet& mesh, const std::string& name) {
  const Ids ids = PointsOfCell(mesh, 0);
  return NumbersOf(cont::make_FieldPoint(
      name, cont::Gather(mesh.GetField(name).GetData(), cont::make_ArrayHandle(ids, CopyFlag::On))));
}

template <typename Worklet>
DataSet Remake(const DataSet& input, const cont::NewMeshOptions& options = {}) {
  const cont::NewMesh mesh(input, options);
  cont::Invoker{}(Worklet{}, input.GetCellSet(), mesh);
  return mesh.Finish();
}

TEST_P(NewMesh, EachKindOfPointGetsItsPlaceAndFields) {
  const DataSet made = EmitCases(Invoke, {0});
  EXPECT_EQ(made.GetNumberOfPoints(), 6);
  EXPECT_THAT(AtFirstCell(made, "heat"), ElementsAre(24, 2, 2, 4, 9, 14, 2, 24));
  EXPECT_THAT(AtFirstCell(made, "NodeId"), ElementsAre(30, 10, 10, 20, 10, 20, 10, 30));
  const std::vector<Vec3f_64> places = ValuesOf(made.GetCoordinateSystem().GetPoints());
  const Ids ids = PointsOfCell(made, 0);
  EXPECT_EQ(places.data()[ids[4]], Vec3f_64(0.125, 0.5, 0));
  EXPECT_EQ(places.data()[ids[5]], Vec3f_64(0.75, 0.5, 0));
  EXPECT_EQ(places.data()[ids[6]], Vec3f_64(7, 8, 9));
  EXPECT_THAT(NumbersOf(made.GetCellField("area")), ElementsAre(6));
  EXPECT_THAT(NumbersOf(made.GetField("time")), ElementsAre(2.5));
  EXPECT_EQ(made.GetField("heat").GetUnits(), "K");
  EXPECT_TRUE(made.GetField("heat").HasRole(cont::FieldRole::Scalars));
}

TEST_P(NewMesh, SeveralCallsMakeOneMeshWithItsPolyhedra) {
  const DataSet made = EmitCases(Invoke, {0, 1, 0, 1});
  cont::Validate(made);
  EXPECT_THAT(SizesOf(made), ElementsAre(0, testing::DoubleEq(1), 0, testing::DoubleEq(1)));
  // The square's corners, two points on an edge and a blend are shared; inner and placed points are not.
  EXPECT_EQ(made.GetNumberOfPoints(), 4 + 2 + 1 + 2 * 3);
  EXPECT_FALSE(made.HasField("area"));
}

TEST_P(NewMesh, MistakesAreNamed) {
  const auto emitting = [&](Id number) { return [this, number] { EmitCases(Invoke, {number}); }; };
  EXPECT_THAT(emitting(2), Refuses<cont::ErrorBadValue>("AddCell", "given 4", "4 points"));
  EXPECT_THAT(emitting(3), Refuses<cont::ErrorBadValue>("weight from 0 to 1"));
  EXPECT_THAT(emitting(4), Refuses<cont::ErrorBadValue>("AddEdgePoint was given -1"));
  EXPECT_THAT(emitting(5), Refuses<cont::ErrorBadValue>("AddPoint cannot"));
  EXPECT_THAT(emitting(6), Refuses<cont::ErrorBadValue>("sum is 0"));
  EXPECT_THAT(emitting(7), Refuses<cont::ErrorBadValue>("no AddCell followed"));
  EXPECT_THAT(emitting(8), Refuses<cont::ErrorExecution>("argument 2", "both passes"));
}

TEST_P(NewMesh, KeptCellsAreThoseThatExtractCellsGives) {
  const cont::ScopedRuntimeDeviceTracker there(Device);
  for (const auto& [kind, bare] : MakeMeshKinds()) {
    const DataSet input = WithFlags(WithSampleFields(bare, 0), 32);
    const auto all = cont::Snapshot(cont::ArrayHandleIndex(input.GetNumberOfCells()));
    const cont::ArrayHandle<bool> visible = cont::FindVisibleCells(input);
    const DataSet shown =
        cont::ExtractCells(input, visible.GetNumberOfValues() > 0 ? cont::ListTrue(visible) : all).Data;
    const cont::NewMesh gathered(input);
    gathered.KeepCells(all);
    EXPECT_EQ(FindDifference(shown, gathered.Finish()), "") << kind;
    EXPECT_EQ(FindDifference(shown, Remake<KeepEachCell>(input)), "") << kind;
    EXPECT_EQ(Remake<KeepEachCell>(input, {.Unused = cont::UnusedPoints::Keep}).GetNumberOfPoints(),
              input.GetNumberOfPoints());
  }
}

TEST_P(NewMesh, CellsFromATableAreThoseThatAreAddedOneByOne) {
  const cont::ScopedRuntimeDeviceTracker there(Device);
  const DataSet input = WithFlags(WithSampleFields(MakeCube("hexahedra", Id3(4, 3, 2)), 0), 32);
  const auto split = [&](bool usesTable) {
    const cont::NewMesh mesh(input);
    cont::Invoker{}(SplitBase{{}, usesTable}, input.GetCellSet(), mesh);
    return mesh.Finish();
  };
  EXPECT_EQ(split(true).GetNumberOfCells(), 3 * (6 - 3));
  EXPECT_EQ(FindDifference(split(false), split(true)), "");
}

TEST_P(NewMesh, CellsShareTheirBlendsOnEdgesAndFaces) {
  const cont::ScopedRuntimeDeviceTracker there(Device);
  const auto formula = [](const Vec3f_64& at) { return at[0] - 2 * at[1] + 3 * at[2]; };
  const DataSet made = Remake<DivideInThirds>(WithField(MakeCube("hexahedra", Id3(4, 3, 3)), "f", formula),
                                              {.OnlyShape = CELL_SHAPE_HEXAHEDRON});
  EXPECT_EQ(made.GetNumberOfPoints(), 10 * 7 * 7);
  EXPECT_NEAR(SizeOf(made), 8, 1e-12);
  EXPECT_THAT(
      NumbersOf(made.GetField("f")),
      testing::Pointwise(testing::DoubleNear(1e-12), NumbersOf(WithField(made, "f", formula).GetField("f"))));
}

TEST(NewMeshOnThreads, IsTheSameAtAnyCount) {
  const auto makeOn = [](int threads) {
    cont::SetThreadCount(threads);
    return Remake<DivideInThirds>(MakeCube("hexahedra", Id3(9)));
  };
  const DataSet one = makeOn(1);
  const DataSet many = makeOn(4);
  cont::SetThreadCount(0);
  EXPECT_EQ(ValuesOf(one.GetCellSet().GetConnectivity()), ValuesOf(many.GetCellSet().GetConnectivity()));
  EXPECT_EQ(ValuesOf(one.GetCoordinateSystem().GetPoints()),
            ValuesOf(many.GetCoordinateSystem().GetPoints()));
}

TEST(PlacedPoints, OfOneWorkletAreSharedByTheCellsOfTheNext) {
  const DataSet cube = MakeCube("hexahedra", Id3(4, 3, 3));
  const DataSet doubled = RemakeOverCopies(cube);
  EXPECT_EQ(doubled.GetNumberOfPoints(), cube.GetNumberOfPoints());
  EXPECT_NEAR(ReduceSum(doubled.GetCoordinateSystem().GetBounds().Center()),
              2 * ReduceSum(cube.GetCoordinateSystem().GetBounds().Center()), 1e-6);
}

TEST(NewMeshOnRanks, GivesTheAnswerOfOneProcess) {
  const auto pickAll = [](const DataSet& input) {
    return cont::ExtractPoints(input, cont::Snapshot(cont::ArrayHandleIndex(input.GetNumberOfPoints())));
  };
  const std::vector<std::function<DataSet(const DataSet&)>> makers{
      [](const DataSet& input) { return Remake<DivideInThirds>(input); },
      [](const DataSet& input) { return Remake<JoinEdgePoints>(input); },
      [](const DataSet& input) { return Remake<MakeVertexAtPoint>(input); },
      [](const DataSet& input) { return Remake<JoinCornersToPlace>(input); },
      RemakeOverCopies,
      pickAll};
  const DataSet input = WithFlags(WithSampleFields(MakeCube("hexahedra", Id3(4, 3, 3)), 0), 32);
  const plugin::Registry none;
  for (const auto& make : makers) {
    for (const IdComponent layers : {0, 1}) {
      const plugin::Filter filter{
          .Name = "make",
          .Summary = "",
          .Run = [&](const DataSet& leaf, const plugin::Arguments&) { return make(leaf); },
          .GhostLayers = layers};
      const DataSet wanted = make(input);
      const auto compare = [&] {
        const cont::DataTree found =
            pipeline::GatherWhole(pipeline::RunFilter(none, filter, {}, ReadShare(input)).Output);
        EXPECT_EQ(comm::GetRank() == 0 ? FindDifference(wanted, found) : "", "") << layers;
      };
      EXPECT_THAT(RunOnRanks(3, compare), testing::IsEmpty());
    }
  }
}

TEST(ExtractPoints, CarriesPointAndWholeFieldsAndSkipsBlankedPoints) {
  DataSet square = MakeSquare();
  square.AddPointField(cont::GhostFieldName, std::vector<UInt8>{0, cont::HiddenPointBit, 0, 0});
  const DataSet cloud = cont::ExtractPoints(square, cont::make_ArrayHandle<Id>({3, 1, 2}));
  EXPECT_EQ(cloud.GetNumberOfCells(), 2);
  EXPECT_THAT(NumbersOf(cloud.GetField("heat")), ElementsAre(16, 24));
  EXPECT_THAT(NumbersOf(cloud.GetField("time")), ElementsAre(2.5));
  EXPECT_THAT([&] { cont::ExtractPoints(square, cont::make_ArrayHandle<Id>({4})); },
              Refuses<cont::ErrorBadValue>("point 4 among 4"));
}

TEST(ReplaceCells, KeepsThePointsAndTakesEachCellsFields) {
  cont::CellSetSingleType<> lines;
  lines.Fill(4, CELL_SHAPE_LINE, 2, cont::make_ArrayHandle<Id>({2, 3, 3, 0, 0, 1}));
  const DataSet made = cont::ReplaceCells(MakeSquare(), lines, cont::make_ArrayHandle<Id>({1, 1, 0}));
  EXPECT_EQ(SizeOf(made), 3);
  EXPECT_THAT(NumbersOf(made.GetField("area")), ElementsAre(6, 6, 5));
}

}  // namespace
}  // namespace vizlet::test
