#include <vtkProbeFilter.h>

#include "against_vtk/Peer.h"
#include "support/Cubes.h"
#include "support/Sampling.h"

namespace vizlet::test::sample {

TEST(ResampleAgainstVtk, GivesTheSameValuesAndMask) {
  // The rectilinear cube has a falling axis, on which VTK finds only the first cell.
  for (const char* kind :
       {"uniform", "curvilinear", "voxels", "hexahedra", "tetrahedra", "wedges", "pyramids"}) {
    SCOPED_TRACE(kind);
    cont::DataSet mesh = WithField(MakeCube(kind, {6, 5, 4}), "wave", [](const Vec3f_64& at) {
      return Sin(2 * at[0] + at[1] * at[2]) + at[1] * at[1];
    });
    mesh.AddCellField("cell_id", cont::ArrayHandleIndex(mesh.GetNumberOfCells()));
    const cont::DataSet ours =
        Filtered("resample",
                 {{"low", "-0.913,-0.877,-0.941"}, {"high", "1.231,0.893,0.787"}, {"size", "6,5,5"}}, mesh);
    const vtkNew<vtkProbeFilter> probe;
    probe->SetSourceData(converters::ToVtk(mesh));
    probe->ComputeToleranceOff();
    probe->SetTolerance(1e-9);
    const cont::DataSet theirs = ThroughVtk(*probe, MakeMesh(PlacesOf(ours), {}));
    const std::vector<Float64> valid = NumbersOf(ours.GetField("valid"));
    ASSERT_EQ(valid, NumbersOf(theirs.GetField("vtkValidPointMask")));
    for (const char* name : {"wave", "cell_id"}) {
      std::vector<Float64> expected = NumbersOf(theirs.GetField(name));
      std::vector<Float64> found = NumbersOf(ours.GetField(name));
      for (std::size_t i = 0; i < valid.size(); ++i) found[i] = valid[i] != 0 ? found[i] : 0;
      EXPECT_THAT(found, testing::Pointwise(testing::DoubleNear(1e-6), expected)) << name;
    }
  }
}

}  // namespace vizlet::test::sample
