// A volume that is read slab by slab gives what it gives in one piece.
#include <cstdlib>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/pipeline/GraphRunner.h>
#include <vizlet/plugin/Loader.h>
#include <vizlet/trials/Difference.h>

#include "tests/converters/Support.h"

namespace vizlet::testing::slabs {

using Steps = std::vector<pipeline::Step>;

/// 23 x 19 x 14 points that start at the index 3 along z, with a smooth field, whole numbers, a vector and a
/// cell field.
cont::DataSet MakeVolume(bool isRectilinear) {
  const UniformGrid grid{
      .Dimensions = {23, 19, 14}, .Origin = {0.1, -2, 1}, .Spacing = {0.3, 0.25, 0.5}, .Start = {0, 0, 3}};
  cont::DataSet volume(cont::UnknownCellSet(cont::GridExtent{grid.Dimensions, grid.Start}), {"points", grid});
  std::vector<Float32> wave;
  std::vector<Int16> whole;
  std::vector<Vec3f_64> flow;
  const auto points = cont::Snapshot(volume.GetCoordinateSystem().GetPoints());
  for (const Vec3f_64& at : points.ReadSpan()) {
    wave.push_back(static_cast<Float32>(Sin(at[0]) * Cos(at[1]) + Sin(1.3 * at[2]) + at[2] / 9));
    whole.push_back(static_cast<Int16>(Round(3 * wave.back())));
    flow.emplace_back(at[1] * at[2], Sin(at[2]), at[0]);
  }
  wave[4000] = Nan32();
  std::vector<Float64> ofCells(static_cast<std::size_t>(volume.GetNumberOfCells()));
  for (std::size_t cell = 0; cell < ofCells.size(); ++cell)
    ofCells[cell] = Sin(0.011 * static_cast<Float64>(cell));
  volume.AddPointField("wave", wave);
  volume.AddPointField("whole", whole);
  volume.AddPointField("flow", flow);
  volume.AddCellField("rho", ofCells);
  const auto axis = [](Id count) {
    return cont::Snapshot(
        cont::make_ArrayHandleImplicit([](Id i) { return 0.2 * Pow(static_cast<Float64>(i), 1.3); }, count));
  };
  if (isRectilinear) volume.AddCoordinateSystem({"points", axis(23), axis(19), axis(14)});
  return volume;
}

class Slabs : public FileTest {
protected:
  static void SetUpTestSuite() { GetFormats().Load(plugin::GetBuiltInPluginFolder()); }
  Slabs() { Write(MakeVolume(false), "v.vti"); }
  ~Slabs() override { unsetenv("VIZLET_VOLUME_LIMIT"); }

  /// The last filter's result, where a volume of more than `limit` bytes is read in slabs.
  pipeline::NodeResult Run(const std::string& file, const Steps& steps, Id limit) {
    setenv("VIZLET_VOLUME_LIMIT", std::to_string(limit).c_str(), 1);
    MostLayers = Reads = 0;
    const auto open = [&](const std::string& path, const plugin::Settings& options) {
      plugin::FileReader reader = converters::OpenShares(GetFormats(), path, options);
      reader.Read = [&, read = reader.Read](std::size_t step, const plugin::DataRequest& request) {
        cont::DataTree tree = read(step, request);
        const cont::DataSet grid = tree.GetLeaves().at(0);
        MostLayers = std::max(MostLayers, grid.GetCellSet().GetExtent().PointDimensions[2]);
        Reads += grid.GetNumberOfFields() > 0 ? 1 : 0;
        return tree;
      };
      return reader;
    };
    pipeline::GraphRunner runner(GetFormats(), open, pipeline::GraphRunner::KeepNothing);
    pipeline::Graph graph;
    const pipeline::NodeId last = graph.AddChain(Folder / file, steps);
    graph.Time = 1;
    runner.SetGraph(graph);
    return *runner.Run(last);
  }

  /// Expects the same data, settings and notes from thin slabs as from the whole, and gives the result.
  cont::DataSet ExpectSame(const Steps& steps, const std::string& file = "v.vti") {
    SCOPED_TRACE(file + ", " + steps.back().Filter + ' ' + ::testing::PrintToString(steps.back().Values));
    const pipeline::NodeResult whole = Run(file, steps, Id{1} << 30);
    const Id layers = MostLayers;
    const pipeline::NodeResult joined = Run(file, steps, 1000);
    EXPECT_LT(MostLayers, layers);
    EXPECT_EQ(trials::FindDifference(whole.Output, joined.Output), "");
    EXPECT_EQ(joined.Report.Values, whole.Report.Values);
    EXPECT_EQ(joined.Report.Notes, whole.Report.Notes);
    Whole = whole.Output.GetLeaves().at(0);
    return joined.Output.GetLeaves().at(0);
  }

  void ExpectSameBits(const Steps& steps, const std::string& file = "v.vti") {
    const cont::DataSet found = ExpectSame(steps, file);
    ASSERT_EQ(found.GetNumberOfFields(), Whole.GetNumberOfFields());
    for (Id index = 0; const cont::Field& field : Whole.GetFields())
      EXPECT_TRUE(cont::HaveSameValues(found.GetField(index++).GetData(), field.GetData()))
          << field.GetName();
    if (found.IsTable()) return;
    EXPECT_TRUE(
        cont::HaveSameValues(found.GetCoordinateSystem().GetData(), Whole.GetCoordinateSystem().GetData()));
    EXPECT_TRUE(cont::HaveSameValues(found.GetCellSet().GetConnectivity().Widen(),
                                     Whole.GetCellSet().GetConnectivity().Widen()));
  }

  cont::DataSet Whole;
  Id MostLayers = 0;
  Id Reads = 0;
};

TEST_F(Slabs, AContourHasTheSamePointsCellsAndNormalsInTheSameOrder) {
  ExpectSameBits({{"contour", {{"field", "rho"}, {"normals", "true"}}}});
  EXPECT_GT(Whole.GetNumberOfCells(), 1000);
  ExpectSameBits({{"magnitude", {{"field", "flow"}, {"name", "speed"}}}, {"contour", {{"field", "speed"}}}});
}

TEST_F(Slabs, ContoursThroughPointsAndHolesHaveNoSeams) {
  ExpectSame({{"contour", {{"field", "wave"}, {"values", "-0.2,0.5,1.5"}, {"normals", "true"}}}});
  EXPECT_GT(ExpectSame({{"contour", {{"field", "whole"}, {"values", "0,2"}}}}).GetNumberOfCells(), 1000);
}

TEST_F(Slabs, FloatsAreLabelsOnlyIfTheyAreWholeNumbersInEverySlab) {
  cont::DataSet volume = MakeVolume(false);
  std::vector<Float32> marker(static_cast<std::size_t>(volume.GetNumberOfPoints()));
  for (std::size_t point = 0; point < marker.size(); ++point) marker[point] = static_cast<Float32>(point % 2);
  const Steps steps{{"contour", {{"field", "wave"}}}};
  volume.AddPointField("marker", marker);
  Write(volume, "labels.vti");
  ExpectSameBits(steps, "labels.vti");

  marker.back() = 0.5F;
  volume.AddPointField("marker", marker);
  Write(volume, "amounts.vti");
  const cont::DataTree whole = Run("amounts.vti", steps, Id{1} << 30).Output;
  EXPECT_FALSE(whole.GetLeaves().at(0).GetField("marker").HoldsLabels());
  EXPECT_EQ(trials::FindDifference(whole, Run("amounts.vti", steps, 1000).Output), "");
}

TEST_F(Slabs, ANoteIsToldOnlyIfItIsTrueOfTheWhole) {
  EXPECT_EQ(ExpectSame({{"contour", {{"field", "wave"}, {"values", "50"}}}}).GetNumberOfCells(), 0);
  EXPECT_EQ(ExpectSame({{"slice", {{"origin", "0,0,99"}, {"normal", "0,0,1"}}}}).GetNumberOfCells(), 0);
  EXPECT_THAT(Run("v.vti", {{"slice", {{"normal", "0,0,1"}}}}, 1000).Report.Notes, IsEmpty());
}

TEST_F(Slabs, ASliceAlongASeamOrAWallIsMadeOnce) {
  for (const char* origin : {"0,0,2.5", "0,0,5", "0,0,9"})
    EXPECT_EQ(ExpectSame({{"slice", {{"origin", origin}, {"normal", "0,0,1"}}}}).GetNumberOfCells(),
              2 * 22 * 18);
  ExpectSame({{"slice", {{"origin", "0.1,0,0"}, {"normal", "1,0,0"}}}});
  ExpectSame({{"slice", {{"normal", "1,2,3"}, {"offsets", "-1,0"}, {"normals", "true"}}}});
}

TEST_F(Slabs, AProbeReadsOnlyTheSlabOfItsPlace) {
  for (const char* point : {"1,0,5", "1.03,0.01,2.5", "0,0,99", "", "2.2,0.4,6.1"})
    ExpectSame({{"probe", {{"point", point}}}});
  EXPECT_LE(Reads, 3);
  ExpectSame({{"probe", {{"point", "-0.2,0,9.1"}, {"tolerance", "0.7"}}}});
  ExpectSame({{"sample-line", {{"count", "27"}}}});
}

TEST_F(Slabs, StatisticsHaveTheSameBits) {
  ExpectSameBits({{"keep-fields", {{"fields", "*"}}}, {"statistics", {}}}, "v.vti");
}

TEST_F(Slabs, FiltersThatKeepTheGridSeeAcrossTheSeams) {
  ExpectSame({{"cell-to-point", {}},
              {"gradient", {{"field", "rho"}}},
              {"calculator", {{"expression", "gradient.z + z / 50"}}},
              {"contour", {{"field", "result"}}}});
}

TEST_F(Slabs, RawRectilinearScannedAndTimedVolumesAreReadInSlabsToo) {
  const cont::DataSet volume = MakeVolume(true);
  Write(volume, "v.vtr", {.Compress = Compression::None});
  converters::WriteFile(GetFormats(), cont::TimeSeries{{0, 1}, [](std::size_t) { return MakeVolume(false); }},
                        Folder / "v.pvd");
  const auto wave = volume.GetField("wave").GetData().GetComponents<Float32>();
  Folder.Put(
      "v.nrrd",
      "NRRD0004\ntype: float\ndimension: 3\nsizes: 23 19 14\nendian: little\nencoding: raw\n\n" +
          std::string(reinterpret_cast<const char*>(wave.GetReadPointer()), wave.ReadSpan().size_bytes()));
  for (const std::string file : {"v.vtr", "v.pvd", "v.nrrd"}) {
    ExpectSame({{"contour", {{"field", file == "v.nrrd" ? "values" : "wave"}}}}, file);
    ExpectSame({{"sample-line", {}}}, file);
  }
}

TEST_F(Slabs, AMisspeltFieldIsRefusedWithTheRightOne) {
  EXPECT_THAT(ErrorOf([&] {
                Run("v.vti", {{"contour", {{"field", "wav"}}}}, 1000);
              }),
              AllOf(HasSubstr("contour: no field \"wav\""), HasSubstr("\"wave\"")));
}

}  // namespace vizlet::testing::slabs
