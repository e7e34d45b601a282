#include <vtkArrayCalculator.h>
#include <vtkCellDataToPointData.h>
#include <vtkCellSizeFilter.h>
#include <vtkGradientFilter.h>
#include <vtkMeshQuality.h>
#include <vtkPointDataToCellData.h>
#include <vtkPolyDataNormals.h>
#include <vtkSimpleElevationFilter.h>
#include <vtkSphereSource.h>

#include "against_vtk/Peer.h"
#include "plugins/derive/Checks.h"

namespace vizlet::test::derived {

Numbers FromPeer(vtkAlgorithm* filter, const DataSet& input, const std::string& name) {
  return NumbersOf(ThroughVtk(*filter, input).GetField(name));
}

/// With a smooth vector `U`. The points of a mesh that is no grid are moved at random.
DataSet MakeFlow(const std::string& kind) {
  DataSet cube = MakeCube(kind, {5, 4, 4});
  if (cube.GetCellSet().GetGridDimension() == 0) {
    const auto points = cont::Snapshot(cube.GetCoordinateSystem().GetPoints());
    std::mt19937 random(1);
    std::uniform_real_distribution shift(-0.07, 0.07);
    for (Vec3f_64& point : points.WriteSpan()) point += Vec3f_64{shift(random), shift(random), shift(random)};
    cube.AddCoordinateSystem("points", points);
  }
  return WithTuples(cube, "U", [](const Vec3f_64& p) {
    return Numbers{Sin(p[0] + p[1]), p[2] * p[0], Exp(p[1] - p[2])};
  });
}

TEST(AgainstVtk, GradientsAndTheirInvariantsAreEqual) {
  for (const char* kind : {"uniform", "rectilinear", "curvilinear", "tetrahedra", "hexahedra", "wedges"}) {
    const DataSet flow = MakeFlow(kind);
    const vtkNew<vtkGradientFilter> peer;
    peer->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "U");
    peer->ComputeVorticityOn();
    peer->ComputeDivergenceOn();
    peer->ComputeQCriterionOn();
    const DataSet theirs = ThroughVtk(*peer, flow);
    const DataSet ours =
        Filtered("gradient", {{"vorticity", "true"}, {"divergence", "true"}, {"q-criterion", "true"}}, flow);
    for (const auto& [own, other] : {std::pair("gradient", "Gradients"),
                                     {"vorticity", "Vorticity"},
                                     {"divergence", "Divergence"},
                                     {"q-criterion", "Q-criterion"}}) {
      EXPECT_THAT(NumbersOf(ours.GetField(own)), IsNear(NumbersOf(theirs.GetField(other)), 1e-3))
          << kind << ' ' << own;
    }
  }
}

TEST(AgainstVtk, AveragesAreEqual) {
  for (const std::string& kind : CubeKinds) {
    const DataSet onCells = Filtered("point-to-cell", {}, MakeFlow(kind));
    EXPECT_THAT(NumbersOf(onCells.GetField("U")),
                IsNear(FromPeer(vtkNew<vtkPointDataToCellData>(), MakeFlow(kind), "U")))
        << kind;
    EXPECT_THAT(Derived("cell-to-point", {}, onCells, "U"),
                IsNear(FromPeer(vtkNew<vtkCellDataToPointData>(), onCells, "U")))
        << kind;
  }
}

TEST(AgainstVtk, TheCalculatorAndElevationAreEqual) {
  const DataSet flow = MakeFlow("wedges");
  const std::string expression = "cross(U,coords)*sin(mag(U))+norm(U)-2*iHat";
  const vtkNew<vtkArrayCalculator> peer;
  peer->AddVectorArrayName("U");
  peer->AddCoordinateVectorVariable("coords");
  peer->SetFunction(expression.c_str());
  EXPECT_THAT(Derived("calculator", {{"expression", expression}}, flow, "result"),
              IsNear(FromPeer(peer, flow, "resultArray")));
  EXPECT_THAT(Derived("elevation", {}, flow, "elevation"),
              IsNear(FromPeer(vtkNew<vtkSimpleElevationFilter>(), flow, "Elevation"), 1e-6));
}

TEST(AgainstVtk, SizesAndQualitiesAreEqual) {
  const DataSet tetrahedra = Filtered("triangulate", {}, MakeFlow("tetrahedra"));
  EXPECT_THAT(Derived("cell-size", {}, tetrahedra, "size"),
              IsNear(FromPeer(vtkNew<vtkCellSizeFilter>(), tetrahedra, "Volume")));
  const DataSet triangles = Filtered("surface", {}, tetrahedra);
  const DataSet hexahedra = MakeFlow("curvilinear");
  const DataSet quads = Filtered("surface", {}, MakeFlow("hexahedra"));
  const auto expect = [](const std::string& measure, const DataSet& mesh, void (vtkMeshQuality::*choose)(),
                         Float64 tolerance = 1e-9) {
    const vtkNew<vtkMeshQuality> peer;
    (*peer.Get().*choose)();
    EXPECT_THAT(Derived("mesh-quality", {{"measure", measure}}, mesh, measure),
                IsNear(FromPeer(peer, mesh, "Quality"), tolerance))
        << measure << " of shape " << int{mesh.GetCellSet().GetCellShape(0)};
  };
  expect("scaled-jacobian", tetrahedra, &vtkMeshQuality::SetTetQualityMeasureToScaledJacobian);
  expect("aspect-ratio", tetrahedra, &vtkMeshQuality::SetTetQualityMeasureToAspectRatio);
  expect("edge-ratio", tetrahedra, &vtkMeshQuality::SetTetQualityMeasureToEdgeRatio);
  expect("scaled-jacobian", hexahedra, &vtkMeshQuality::SetHexQualityMeasureToScaledJacobian);
  expect("scaled-jacobian", triangles, &vtkMeshQuality::SetTriangleQualityMeasureToScaledJacobian);
  expect("aspect-ratio", triangles, &vtkMeshQuality::SetTriangleQualityMeasureToAspectRatio);
  expect("min-angle", triangles, &vtkMeshQuality::SetTriangleQualityMeasureToMinAngle);
  expect("max-angle", quads, &vtkMeshQuality::SetQuadQualityMeasureToMaxAngle);
  expect("scaled-jacobian", quads, &vtkMeshQuality::SetQuadQualityMeasureToScaledJacobian);
}

TEST(AgainstVtk, NormalsOfASphereAreClose) {
  const vtkNew<vtkSphereSource> source;
  source->SetThetaResolution(24);
  source->SetPhiResolution(16);
  source->Update();
  const DataSet sphere =
      Filtered("keep-fields", {{"invert", "true"}}, converters::FromVtk(*source->GetOutputDataObject(0)));
  const vtkNew<vtkPolyDataNormals> peer;
  peer->SplittingOff();
  peer->ComputeCellNormalsOn();
  const DataSet theirs = ThroughVtk(*peer, sphere);
  const DataSet ours = Filtered("normals", {}, sphere);
  EXPECT_THAT(NumbersOf(ours.GetCellField("normals")),
              IsNear(NumbersOf(theirs.GetCellField("Normals")), 1e-6));
  EXPECT_THAT(NumbersOf(ours.GetPointField("normals")),
              IsNear(NumbersOf(theirs.GetPointField("Normals")), 0.05));
}

}  // namespace vizlet::test::derived
