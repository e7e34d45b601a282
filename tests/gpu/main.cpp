// Runs tests on the GPU, or skips each one where there is none. Every filter that has a twin runs on threads
// too, and its two results are compared.
#include <gmock/gmock.h>

#include <vizlet/vizlet.h>

#include "support/BuiltInFilters.h"

namespace vizlet::test {
namespace {

/// Of the largest finite magnitude in an array of floats.
constexpr Float64 Tolerance = 1e-6;

void ExpectAlike(const cont::UnknownArrayHandle& wanted, const cont::UnknownArrayHandle& found) {
  ASSERT_EQ(found.GetValueTypeName(), wanted.GetValueTypeName());
  ASSERT_EQ(found.GetNumberOfValues(), wanted.GetNumberOfValues());
  if (!cont::IsNumeric(wanted.GetComponentType())) {
    EXPECT_TRUE(std::ranges::equal(found.GetStrings(), wanted.GetStrings()));
    return;
  }
  Float64 slack = 0;
  for (const Range& range : cont::ComputeRanges(wanted)) {
    if (range.IsNonEmpty()) slack = Max(slack, Tolerance * Max(-range.Min, range.Max));
  }
  const auto compare = [&]<typename T>(T) {
    const auto ours = found.ConvertTo(cont::ScalarTypeOf<T>()).template GetComponents<T>();
    const auto theirs = wanted.ConvertTo(cont::ScalarTypeOf<T>()).template GetComponents<T>();
    const T* other = theirs.ReadSpan().data();
    for (Id i = 0; const T value : ours.ReadSpan()) {
      if constexpr (std::floating_point<T>) {
        if (value != other[i] && !(IsNan(value) && IsNan(other[i]))) {
          ASSERT_NEAR(value, other[i], slack) << "at " << i;
        }
      } else if (value != other[i]) {
        FAIL() << value << " is not " << other[i] << " at " << i;
      }
      ++i;
    }
  };
  cont::IsFloatingPoint(wanted.GetComponentType()) ? compare(Float64{}) : compare(Int64{});
}

std::vector<cont::UnknownArrayHandle> ListTopology(const cont::CellSet& cells) {
  if (cells.GetNumberOfCells() == 0 || cells.GetKind() == cont::CellSetKind::Structured) return {};
  const cont::PolyhedronFaces& faces = cells.GetPolyhedronFaces();
  return {cells.GetShapes(), cells.GetOffsets(), cells.GetConnectivity(),
          faces.CellOffsets, faces.FaceOffsets,  faces.Connectivity};
}

void ExpectAlike(const cont::DataSet& wanted, const cont::DataSet& found) {
  ASSERT_EQ(found.GetNumberOfPoints(), wanted.GetNumberOfPoints());
  ASSERT_EQ(found.GetNumberOfCells(), wanted.GetNumberOfCells());
  ASSERT_EQ(found.GetCellSet().GetKind(), wanted.GetCellSet().GetKind());
  ASSERT_EQ(found.GetFields().size(), wanted.GetFields().size());
  const auto topology = ListTopology(found.GetCellSet());
  for (std::size_t i = 0; const cont::UnknownArrayHandle& part : ListTopology(wanted.GetCellSet())) {
    SCOPED_TRACE("the cells");
    ExpectAlike(part, topology[i++]);
  }
  if (wanted.GetNumberOfPoints() > 0)
    ExpectAlike(wanted.GetCoordinateSystem().GetData(), found.GetCoordinateSystem().GetData());
  for (const cont::Field& field : wanted.GetFields()) {
    SCOPED_TRACE(field.GetName());
    ExpectAlike(field.GetData(), found.GetField(field.GetName(), field.GetAssociation()).GetData());
  }
}

pipeline::StepResult RunOnBoth(const plugin::Filter& filter, const plugin::Settings& settings,
                               const cont::DataTree& input) {
  if (!filter.IsBuiltForCuda()) return RunAsGiven(filter, settings, input);
  SCOPED_TRACE(filter.Name + " on the GPU");
  const auto runOn = [&](cont::DeviceAdapterId device) {
    const cont::ScopedRuntimeDeviceTracker there(device);
    return RunAsGiven(filter, settings, input);
  };
  pipeline::StepResult found = runOn(cont::DeviceAdapterTagCuda{});
  const pipeline::StepResult wanted = runOn(cont::DeviceAdapterTagTBB{});
  EXPECT_EQ(found.Report.Device, "cuda");
  EXPECT_EQ(found.Report.Notes, wanted.Report.Notes);
  const std::vector<cont::DataSet> leaves = found.Output.GetLeaves();
  EXPECT_EQ(leaves.size(), wanted.Output.GetLeaves().size());
  const cont::ScopedHost here;
  for (std::size_t i = 0; const cont::DataSet& leaf : wanted.Output.GetLeaves())
    ExpectAlike(leaf, leaves.at(i++));
  return found;
}

class SkipWithoutGpu : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override {
    try {
      cont::RuntimeDeviceTracker().Resolve(cont::DeviceAdapterTagCuda{});
    } catch (const cont::ErrorBadDevice& error) {
      GTEST_SKIP() << error.what();
    }
  }
};

}  // namespace
}  // namespace vizlet::test

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new vizlet::test::SkipWithoutGpu);
  vizlet::test::FilterRunner = &vizlet::test::RunOnBoth;
  const int status = RUN_ALL_TESTS();
  const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
  const bool isAllSkipped =
      tests.skipped_test_count() > 0 && tests.skipped_test_count() == tests.test_to_run_count();
  return isAllSkipped ? VIZLET_SKIPPED : status;
}
