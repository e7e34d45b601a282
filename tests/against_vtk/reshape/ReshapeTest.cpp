#include <vtkAppendFilter.h>
#include <vtkCellCenters.h>
#include <vtkCleanPolyData.h>
#include <vtkConnectivityFilter.h>
#include <vtkDecimatePro.h>
#include <vtkReflectionFilter.h>
#include <vtkSmoothPolyDataFilter.h>
#include <vtkTransform.h>
#include <vtkTransformFilter.h>
#include <vtkWarpVector.h>

#include "against_vtk/Peer.h"
#include "plugins/reshape/Measures.h"

namespace vizlet::test::reshaping {

using cont::DataSet;

void ExpectSame(const DataSet& ours, const DataSet& theirs, Float64 tolerance = 1e-12) {
  const auto numbers = [](const DataSet& mesh) { return NumbersOf(WithPlaces(mesh).GetField("place")); };
  EXPECT_THAT(numbers(ours), testing::Pointwise(testing::DoubleNear(tolerance), numbers(theirs)));
  if (!ours.HasField("flow")) return;
  EXPECT_THAT(NumbersOf(ours.GetField("flow")),
              testing::Pointwise(testing::DoubleNear(tolerance), NumbersOf(theirs.GetField("flow"))));
}

DataSet MakeFlow() {
  DataSet cube = MakeCube("wedges", Id3(3));
  std::vector<Vec3f_64> values;
  for (const Vec3f_64& at : PlacesOf(cube)) values.emplace_back(at[1], Sin(at[0]), at[0] * at[2]);
  cont::Field flow = cont::make_FieldPoint("flow", cont::make_ArrayHandleMove(std::move(values)));
  flow.SetRole(cont::FieldRole::Vectors);
  cube.AddField(flow);
  return cube;
}

TEST(ReshapeAgainstVtk, WarpTransformAndReflectMoveAlike) {
  const DataSet flow = MakeFlow();
  const vtkNew<vtkWarpVector> warp;
  warp->SetScaleFactor(0.3);
  ExpectSame(Filtered("warp", {{"scale", "0.3"}}, flow), ThroughVtk(*warp, flow), 1e-6);

  const vtkNew<vtkTransform> map;
  map->Translate(1, 2, 3);
  map->RotateWXYZ(25, 3, 1, 2);
  map->Scale(2, 3, 4);
  const vtkNew<vtkTransformFilter> transform;
  transform->SetTransform(map);
  ExpectSame(Filtered("transform",
                      {{"translate", "1,2,3"},
                       {"angle", "25"},
                       {"axis", "3,1,2"},
                       {"scale", "2,3,4"},
                       {"scale-vectors", "true"}},
                      flow),
             ThroughVtk(*transform, flow), 1e-6);

  const vtkNew<vtkReflectionFilter> reflect;
  reflect->SetPlaneToY();
  reflect->SetCenter(2);
  reflect->CopyInputOff();
  ExpectSame(Filtered("reflect", {{"origin", "0,2,0"}, {"normal", "0,1,0"}}, flow),
             ThroughVtk(*reflect, flow), 1e-6);
}

TEST(ReshapeAgainstVtk, CellCentersOfTetrahedraAreTheSame) {
  const DataSet cube = MakeCube("tetrahedra", Id3(3));
  ExpectSame(Filtered("cell-centers", {}, cube), ThroughVtk(*vtkNew<vtkCellCenters>(), cube));
}

TEST(ReshapeAgainstVtk, MergingAndConnectivityCountAlike) {
  const DataSet box = Filtered("surface", {}, MakeCube("uniform", Id3(3)));
  cont::DataTree tree;
  tree.Blocks = {box, Filtered("transform", {{"translate", "2,1,0"}}, box), MakeBall(8)};
  const vtkNew<vtkAppendFilter> append;
  append->MergePointsOn();
  for (const DataSet& block : tree.GetLeaves()) append->AddInputData(converters::ToVtk(block));
  append->Update();
  const DataSet merged = Filtered("merge-blocks", {{"merge-points", "true"}}, tree);
  EXPECT_EQ(merged.GetNumberOfPoints(),
            converters::FromVtk(*append->GetOutputDataObject(0)).GetNumberOfPoints());

  const DataSet apart = Filtered("merge-blocks", {}, tree);
  EXPECT_EQ(Filtered("merge-points", {}, apart).GetNumberOfPoints(),
            ThroughVtk(*vtkNew<vtkCleanPolyData>(), apart).GetNumberOfPoints());

  const vtkNew<vtkConnectivityFilter> regions;
  regions->SetExtractionModeToLargestRegion();
  EXPECT_EQ(Filtered("connectivity", {{"largest", "1"}}, merged).GetNumberOfCells(),
            ThroughVtk(*regions, merged).GetNumberOfCells());
  EXPECT_EQ(std::ranges::max(NumbersOf(Filtered("connectivity", {}, merged).GetField("region-id"))) + 1,
            regions->GetNumberOfExtractedRegions());
}

TEST(ReshapeAgainstVtk, SmoothingShrinksAndDecimatingLosesAboutAsMuch) {
  const DataSet ball = MakeBall(24);
  const auto loss = [&](const DataSet& result) { return 1 - EnclosedBy(result) / EnclosedBy(ball); };
  // VTK moves the points one by one, and so further in a large step.
  const vtkNew<vtkSmoothPolyDataFilter> smooth;
  smooth->SetRelaxationFactor(0.01);
  smooth->SetNumberOfIterations(300);
  const Float64 shrunk = loss(ThroughVtk(*smooth, ball));
  EXPECT_NEAR(loss(Filtered("smooth", {{"method", "laplace"}, {"iterations", "5"}}, ball)), shrunk,
              shrunk / 20);
  EXPECT_LT(Abs(loss(Filtered("smooth", {{"iterations", "5"}}, ball))), shrunk / 20);

  // This is the filter of VTK's that also leaves the remaining points where they are.
  const vtkNew<vtkDecimatePro> decimate;
  decimate->SetTargetReduction(0.8);
  const DataSet coarse = Filtered("decimate", {{"fraction", "0.2"}}, ball);
  EXPECT_LT(loss(coarse), loss(ThroughVtk(*decimate, ball)));
  // Of a sphere's volume, n equilateral triangles with their corners on it lose 2 sqrt(3) pi / n.
  EXPECT_LT(loss(coarse), 1.25 * 2 * Sqrt(3.0) * Pi() / static_cast<Float64>(coarse.GetNumberOfCells()));
}

}  // namespace vizlet::test::reshaping
