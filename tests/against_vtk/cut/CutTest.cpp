#include <vtkCleanPolyData.h>
#include <vtkCutter.h>
#include <vtkExtractGeometry.h>
#include <vtkExtractGrid.h>
#include <vtkFeatureEdges.h>
#include <vtkNew.h>
#include <vtkPlane.h>
#include <vtkSphere.h>
#include <vtkTableBasedClipDataSet.h>
#include <vtkThreshold.h>

#include "against_vtk/Peer.h"
#include "plugins/cut/Measures.h"

namespace vizlet::test {
namespace {

using cont::DataSet;

DataSet MakeWavyCube(const std::string& kind) {
  DataSet cube = WithCellIds(WithField(MakeCube(kind, {9, 8, 7}), "f", [](const Vec3f_64& point) {
    return Sin(2 * point[0] + 0.1) + point[1] * point[2];
  }));
  cont::Field field = cube.GetField("f");
  field.SetRole(cont::FieldRole::Scalars);
  cube.AddField(field);
  return cube;
}

class CutLikeVtk : public testing::TestWithParam<std::string> {
protected:
  const DataSet Cube = MakeWavyCube(GetParam());
};
INSTANTIATE_TEST_SUITE_P(On, CutLikeVtk,
                         testing::Values("curvilinear", "hexahedra", "tetrahedra", "wedges", "pyramids"),
                         [](const auto& run) { return run.param; });

TEST_P(CutLikeVtk, SliceHasItsAreaAndPoints) {
  const vtkNew<vtkPlane> plane;
  // It misses all the points, at which VTK would make slivers.
  plane->SetOrigin(0.113, 0.071, 0);
  plane->SetNormal(1, 2, 3);
  const vtkNew<vtkCutter> peer;
  peer->SetCutFunction(plane);
  // On linear cells VTK gives each triangle points of its own.
  const DataSet theirs = ThroughVtk(*vtkNew<vtkCleanPolyData>(), ThroughVtk(*peer, Cube));
  const DataSet ours = Filtered("slice", {{"origin", "0.113,0.071,0"}, {"normal", "1,2,3"}}, Cube);
  EXPECT_NEAR(SizeOf(ours), SizeOf(theirs), 1e-5);
  EXPECT_EQ(ours.GetNumberOfPoints(), theirs.GetNumberOfPoints());
}

TEST_P(CutLikeVtk, ClipAndIsovolumeHaveItsVolume) {
  const vtkNew<vtkTableBasedClipDataSet> peer;
  // Only in tetrahedra does a field fix the cut between the edges.
  const Float64 tolerance = GetParam() == "tetrahedra" ? 1e-5 : 2e-2;
  peer->SetValue(0.2);
  const DataSet above = ThroughVtk(*peer, Cube);
  EXPECT_NEAR(SizeOf(Filtered("clip", {{"value", "0.2"}}, Cube)), SizeOf(above), tolerance);
  peer->SetValue(0.7);
  peer->InsideOutOn();
  EXPECT_NEAR(SizeOf(Filtered("isovolume", {{"min", "0.2"}, {"max", "0.7"}}, Cube)),
              SizeOf(ThroughVtk(*peer, above)), tolerance);
}

TEST_P(CutLikeVtk, ThresholdAndExtractCellsKeepItsCells) {
  const auto expectSame = [](const DataSet& ours, const DataSet& theirs) {
    EXPECT_GT(ours.GetNumberOfCells(), 0);
    EXPECT_EQ(NumbersOf(ours.GetField("cell")), NumbersOf(theirs.GetField("cell")));
    EXPECT_EQ(ours.GetNumberOfPoints(), theirs.GetNumberOfPoints());
  };
  for (const std::string mode : {"all", "any"}) {
    const vtkNew<vtkThreshold> threshold;
    threshold->SetLowerThreshold(-0.3);
    threshold->SetUpperThreshold(0.6);
    threshold->SetAllScalars(mode == "all" ? 1 : 0);
    expectSame(Filtered("threshold", {{"min", "-0.3"}, {"max", "0.6"}, {"mode", mode}}, Cube),
               ThroughVtk(*threshold, Cube));
  }
  const vtkNew<vtkSphere> sphere;
  sphere->SetRadius(0.71);
  const vtkNew<vtkExtractGeometry> extract;
  extract->SetImplicitFunction(sphere);
  extract->ExtractBoundaryCellsOn();
  expectSame(Filtered("extract-cells", {{"center", "0,0,0"}, {"radius", "0.71"}, {"mode", "any"}}, Cube),
             ThroughVtk(*extract, Cube));
}

TEST_P(CutLikeVtk, FeatureEdgesAreItsEdges) {
  const DataSet sheet = Filtered("contour", {{"values", "0.9"}}, Cube);
  const vtkNew<vtkFeatureEdges> peer;
  peer->SetFeatureAngle(20);
  const DataSet theirs = ThroughVtk(*peer, sheet);
  const DataSet ours = Filtered("feature-edges", {{"angle", "20"}}, sheet);
  EXPECT_EQ(ours.GetNumberOfCells(), theirs.GetNumberOfCells());
  EXPECT_NEAR(SizeOf(ours), SizeOf(theirs), 1e-4);
}

TEST(CutGridLikeVtk, SubGridHasItsPointsAndCells) {
  const DataSet grid = MakeWavyCube("curvilinear");
  const vtkNew<vtkExtractGrid> peer;
  peer->SetVOI(1, 7, 2, 6, 0, 3);
  peer->SetSampleRate(3, 2, 1);
  const DataSet theirs = ThroughVtk(*peer, grid);
  const DataSet ours =
      Filtered("sub-grid", {{"i", "1,7"}, {"j", "2,6"}, {"k", "0,3"}, {"stride", "3,2,1"}}, grid);
  EXPECT_EQ(ours.GetCellSet().GetExtent().PointDimensions, theirs.GetCellSet().GetExtent().PointDimensions);
  for (const char* name : {"f", "cell"})
    EXPECT_EQ(NumbersOf(ours.GetField(name)), NumbersOf(theirs.GetField(name)));
}

}  // namespace
}  // namespace vizlet::test
