#include <vizlet/pipeline/Step.h>

#include "support/BuiltInFilters.h"
#include "support/MeshKinds.h"
#include "support/OnEachDevice.h"
#include "support/RunSteps.h"

namespace vizlet::test::gpu_pipeline {

using pipeline::Step;

const std::vector<Step> Steps{{"contour", {{"field", "f"}, {"values", "0.1,0.5"}, {"normals", "true"}}},
                              {"slice", {{"origin", "0.5013,0.5,0.5"}, {"normal", "1,2,3"}}},
                              {"clip", {{"field", "f"}, {"value", "0.1"}}},
                              {"isovolume", {{"field", "f"}, {"min", "-0.3"}, {"max", "0.4"}}},
                              {"threshold", {{"field", "f"}, {"min", "-0.3"}}},
                              {"surface"},
                              {"gradient", {{"field", "u"}, {"vorticity", "true"}}},
                              {"point-to-cell"},
                              {"cell-to-point"}};

cont::DataSet WithFields(const cont::DataSet& bare) {
  cont::DataSet mesh =
      WithField(bare, "f", [](const Vec3f_64& at) { return Sin(3 * at[0]) * at[1] + at[2] / 3; });
  mesh.AddPointField("u", cont::Snapshot(cont::make_ArrayHandleTransform(
                              mesh.GetCoordinateSystem().GetPoints(), [](const Vec3f_64& at) {
                                return Vec3f_32(Vec3f_64(-at[1], at[0], at[0] * at[2]));
                              })));
  mesh.AddCellField("number", cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfCells())));
  mesh.AddCellField("weight", cont::Snapshot(cont::ArrayHandleCounting(0.5, 0.25, mesh.GetNumberOfCells())));
  return mesh;
}

std::vector<pipeline::StepReport> RunOnGpu(const cont::DataSet& input, const std::vector<Step>& steps) {
  const cont::ScopedRuntimeDeviceTracker there{cont::DeviceAdapterTagCuda{}};
  Chain chain(GetBuiltIns(), steps, Still(input));
  chain.Run();
  return chain.Reports;
}

// `RunBuiltIn` compares the GPU's result with that of the threads.
TEST(Filters, AgreeWithTheHostOnEveryKindOfMesh) {
  for (const auto& [kind, bare] : MakeMeshKinds()) {
    for (const Step& step : Steps) {
      SCOPED_TRACE(kind);
      EXPECT_EQ(RunBuiltIn(step.Filter, step.Values, WithFields(bare)).Report.Device, "cuda");
    }
  }
}

TEST(Filters, AgreeWithTheHostWhereItWorksInManyChunks) {
  for (const auto& [kind, size] : {std::pair("uniform", Id3(200, 14, 13)), {"tetrahedra", Id3(24)}}) {
    const cont::DataSet mesh = WithFields(MakeCube(kind, size));
    for (const Step& step : Steps) {
      SCOPED_TRACE(kind);
      EXPECT_GT(Filtered(step.Filter, step.Values, mesh).GetNumberOfCells(), 0);
    }
  }
}

// Tables and counts still move, but they do not grow with the mesh. The field is linear, so that meshes of
// both sizes have the same cases, and no point lies on a level.
TEST(Filters, LeaveTheirArraysOnTheGpuForTheNext) {
  const auto moved = [](const char* kind, Id side, const Step& step) {
    const cont::DataSet mesh = WithField(WithFields(MakeCube(kind, Id3(side))), "f", [](const Vec3f_64& at) {
      return at[0] * 0.71 + at[1] * 0.113 + at[2] * 0.0317 - 0.2001;
    });
    // The first run moves the input.
    RunOnGpu(mesh, {step, {"point-to-cell"}});
    UInt64 bytes = 0;
    for (const pipeline::StepReport& report : RunOnGpu(mesh, {step, {"point-to-cell"}}))
      bytes += report.Moved.ToHost + report.Moved.ToDevice;
    return bytes;
  };
  for (const char* kind : {"uniform", "tetrahedra"}) {
    for (const Step& step : Steps)
      EXPECT_LT(moved(kind, 22, step), moved(kind, 14, step) + 512) << step.Filter << " of " << kind;
  }
}

TEST(Filters, OneWithoutATwinRunsOnThreadsAndSaysSo) {
  const auto reports = RunOnGpu(WithFields(MakeCube("uniform", Id3(9))),
                                {Steps[0], {"magnitude", {{"field", "u"}}}, {"surface"}});
  EXPECT_EQ(reports[0].Device, "cuda");
  EXPECT_GT(reports[0].Moved.ToDevice, 9 * 9 * 9 * 8);
  EXPECT_EQ(reports[1].Device, "threads");
  EXPECT_THAT(reports[1].Notes, testing::ElementsAre("it ran on threads, since it has no CUDA build"));
  EXPECT_EQ(reports[1].Moved, (cont::Transfers{0, static_cast<UInt64>(12 * reports[0].Points)}));
  EXPECT_EQ(reports[2].Device, "cuda");
}

TEST(Filters, TheseHaveTwins) {
  for (const char* name : {"cell-to-point", "clip", "contour", "gradient", "isovolume", "koch",
                           "point-to-cell", "slice", "streamlines", "surface", "threshold"})
    EXPECT_TRUE(GetBuiltIns().GetFilter(name)->IsBuiltForCuda()) << name;
}

}  // namespace vizlet::test::gpu_pipeline
