#include <gmock/gmock.h>
#include <vtkImageAccumulate.h>
#include <vtkIntegrateAttributes.h>

#include "against_vtk/Peer.h"
#include "support/BuiltInFilters.h"
#include "support/Cubes.h"
#include "support/Meshes.h"

namespace vizlet::test::measures {

using cont::DataSet;

DataSet MakeWaves() {
  return WithField(MakeCube("uniform", {9, 8, 7}), "wave",
                   [](const Vec3f_64& at) { return Sin(3 * at[0]) + at[1] * at[2]; });
}

TEST(IntegrateAgainstVtk, AgreesOnSolidsFacesAndLines) {
  const DataSet solid = Filtered(
      "triangulate", {}, WithField(MakeWaves(), "bowl", [](const Vec3f_64& at) { return Dot(at, at); }));
  const DataSet faces = Filtered("contour", {{"field", "wave"}}, solid);
  for (const auto& [mesh, size] : {std::pair{solid, "Volume"},
                                   {faces, "Area"},
                                   {Filtered("contour", {{"field", "bowl"}}, faces), "Length"}}) {
    const DataSet ours = Filtered("integrate", {}, mesh);
    const DataSet theirs = ThroughVtk(*vtkNew<vtkIntegrateAttributes>(), mesh);
    EXPECT_NEAR(NumbersOf(ours.GetField("size")).at(0), NumbersOf(theirs.GetField(size)).at(0), 1e-10);
    EXPECT_NEAR(NumbersOf(ours.GetField("bowl")).at(0), NumbersOf(theirs.GetField("bowl")).at(0), 1e-10);
  }
}

TEST(StatisticsAgainstVtk, AgreeOnBinsAndMoments) {
  DataSet grid = MakeWaves();
  cont::Field wave = grid.GetField("wave");
  wave.SetRole(cont::FieldRole::Scalars);
  grid.AddField(wave);
  const vtkNew<vtkImageAccumulate> peer;
  peer->SetComponentExtent(0, 9, 0, 0, 0, 0);
  peer->SetComponentOrigin(-2.55, 0, 0);
  peer->SetComponentSpacing(0.5, 1, 1);
  EXPECT_EQ(
      NumbersOf(Filtered("histogram", {{"bins", "10"}, {"range", "-2.55,2.45"}}, grid).GetField("count")),
      NumbersOf(ThroughVtk(*peer, grid).GetField(Id{0})));
  const DataSet table = Filtered("statistics", {}, grid);
  const auto ours = [&](const char* name) { return NumbersOf(table.GetField(name)).at(0); };
  EXPECT_EQ(ours("min"), peer->GetMin()[0]);
  EXPECT_EQ(ours("max"), peer->GetMax()[0]);
  EXPECT_NEAR(ours("mean"), peer->GetMean()[0], 1e-14);
  // VTK divides by one less than the count.
  EXPECT_NEAR(ours("deviation") * Sqrt(ours("count") / (ours("count") - 1)), peer->GetStandardDeviation()[0],
              1e-13);
}

}  // namespace vizlet::test::measures
