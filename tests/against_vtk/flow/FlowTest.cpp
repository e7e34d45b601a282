#include <vtkGlyph3D.h>
#include <vtkLineSource.h>
#include <vtkStreamTracer.h>
#include <vtkTubeFilter.h>

#include "against_vtk/Peer.h"
#include "support/Cubes.h"
#include "support/Sampling.h"

namespace vizlet::test::flow {

using cont::DataSet;

DataSet MakeSwirl(const std::string& kind) {
  DataSet mesh = WithValues(MakeCube(kind, Id3(7)), "v", [](const Vec3f_64& at) {
    return Vec3f_64(-at[1] + 0.2 * Sin(3 * at[2]), at[0], 0.3 + 0.1 * at[0] * at[1]);
  });
  cont::Field vectors = mesh.GetField("v");
  vectors.SetRole(cont::FieldRole::Vectors);
  mesh.AddField(vectors);
  return mesh;
}

TEST(StreamlinesAgainstVtk, EndAtTheSamePlace) {
  for (const char* kind : {"uniform", "curvilinear", "tetrahedra"}) {
    const vtkNew<vtkStreamTracer> tracer;
    tracer->SetStartPosition(0.4, 0.1, -0.8);
    tracer->SetIntegratorTypeToRungeKutta4();
    tracer->SetInitialIntegrationStep(0.01);
    tracer->SetMaximumPropagation(2.5);
    const DataSet theirs = ThroughVtk(*tracer, MakeSwirl(kind));
    const DataSet ours = Filtered("streamlines",
                                  {{"center", "0.4,0.1,-0.8"},
                                   {"radius", "0"},
                                   {"length", "2.5"},
                                   {"direction", "forward"},
                                   {"tolerance", "1e-6"}},
                                  MakeSwirl(kind));
    EXPECT_LT(Magnitude(PlacesOf(ours).back() - PlacesOf(theirs).back()), 2e-4) << kind;
    EXPECT_NEAR(NumbersOf(ours.GetField("integration-time")).back(),
                NumbersOf(theirs.GetField("IntegrationTime")).back(), 1e-2)
        << kind;
  }
}

TEST(GlyphsAgainstVtk, LinesHaveTheSameEnds) {
  const vtkNew<vtkLineSource> line;
  line->SetPoint1(0, 0, 0);
  line->SetPoint2(1, 0, 0);
  const vtkNew<vtkGlyph3D> glyphs;
  glyphs->SetSourceConnection(line->GetOutputPort());
  glyphs->SetScaleModeToScaleByVector();
  glyphs->SetScaleFactor(0.3);
  const std::vector<Vec3f_64> theirs = PlacesOf(ThroughVtk(*glyphs, MakeSwirl("wedges")));
  const std::vector<Vec3f_64> ours =
      PlacesOf(Filtered("glyphs", {{"shape", "line"}, {"factor", "0.3"}}, MakeSwirl("wedges")));
  ASSERT_EQ(ours.size(), theirs.size());
  for (std::size_t i = 0; i < ours.size(); ++i) EXPECT_LT(Magnitude(ours[i] - theirs[i]), 1e-6);
}

TEST(TubesAgainstVtk, HaveTheSameArea) {
  const DataSet lines = Filtered("streamlines", {{"count", "3"}, {"step", "0.2"}}, MakeSwirl("uniform"));
  const vtkNew<vtkTubeFilter> tubes;
  tubes->SetRadius(0.01);
  tubes->SetNumberOfSides(8);
  tubes->CappingOn();
  const auto areaOf = [](const DataSet& surface) {
    return NumbersOf(Filtered("integrate", {}, surface).GetField("size")).at(0);
  };
  EXPECT_NEAR(areaOf(Filtered("tubes", {{"radius", "0.01"}}, lines)) / areaOf(ThroughVtk(*tubes, lines)), 1,
              2e-3);
}

}  // namespace vizlet::test::flow
