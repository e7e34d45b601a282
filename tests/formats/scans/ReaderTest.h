#pragma once

#include <sstream>

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/Loader.h>
#include <vizlet/plugin/Selection.h>

#include "tests/converters/Support.h"
#include "tests/formats/scans/ScanSamples.h"

namespace vizlet::testing {

using ::testing::DoubleNear;
using ::testing::Pointwise;

class ReaderTest : public FileTest {
protected:
  static void SetUpTestSuite() { GetFormats().Load(plugin::GetBuiltInPluginFolder()); }

  cont::TimeSeries Open(const std::string& name, const plugin::Settings& options = {}) const {
    return converters::OpenFile(GetFormats(), Folder / name, options);
  }
  static cont::DataTree Apply(const std::string& filter, const cont::DataTree& input,
                              const plugin::Settings& settings = {}) {
    return pipeline::RunFilter(GetFormats(), *GetFormats().GetFilter(filter), settings, input).Output;
  }
  static cont::DataTree Block(const cont::DataTree& tree, const std::string& name) {
    return **plugin::GetListedBlocks(tree, name).begin();
  }
  static std::vector<Float64> Values(const cont::DataTree& tree, const std::string& field) {
    return NumbersOf(tree.GetLeaves().at(0).GetField(field).GetData());
  }
  static Float64 Size(const cont::DataTree& tree) { return Values(Apply("integrate", tree), "size").at(0); }
  /// The flux of the vector (x, y, z), which through a closed surface that faces outwards is three volumes.
  static Float64 Outflow(const cont::DataTree& tree) {
    const cont::DataTree marked = tree.MapLeaves([](cont::DataSet mesh) {
      mesh.AddPointField("place", mesh.GetCoordinateSystem().GetData());
      return mesh;
    });
    return Values(Apply("integrate", marked, {{"flux", "place"}}), "flux").at(0);
  }

  /// Expects `opened` to be refused, with the name of the file `cut`, wherever that is cut before the
  /// `padding` at its end.
  void ExpectCutsRefused(const std::string& opened, const std::string& cut, std::size_t stride = 1,
                         std::size_t padding = 0) const {
    const std::string whole = Folder.Get(cut);
    for (std::size_t lost = padding + 1; lost <= whole.size(); lost += stride) {
      Folder.Put(cut, whole.substr(0, whole.size() - lost));
      ASSERT_THAT(ErrorOf([&] { Open(opened).Read(0); }), HasSubstr(cut)) << lost << " bytes lost";
    }
    Folder.Put(cut, whole);
  }
};

/// The corners, and then a node in the middle of the corners, from 1, that each word lists: "12 1234".
inline std::vector<std::vector<Float64>> PlaceNodes(const std::vector<std::vector<Float64>>& corners,
                                                    const std::string& middles) {
  std::vector<std::vector<Float64>> nodes = corners;
  std::istringstream words(middles);
  for (std::string word; words >> word;) {
    std::vector<Float64>& node = nodes.emplace_back(corners[0].size());
    for (std::size_t axis = 0; axis < node.size(); ++axis) {
      for (const char corner : word)
        node[axis] +=
            corners[static_cast<std::size_t>(corner - '1')][axis] / static_cast<Float64>(word.size());
    }
  }
  return nodes;
}

inline const std::vector<std::vector<Float64>> BoxCorners = {{0, 0, 0}, {1, 0, 0}, {1, 2, 0}, {0, 2, 0},
                                                             {0, 0, 3}, {1, 0, 3}, {1, 2, 3}, {0, 2, 3}};
inline const std::vector<std::vector<Float64>> WedgeCorners = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0},
                                                               {0, 0, 3}, {1, 0, 3}, {0, 2, 3}};
inline const std::string BoxEdges = "12 23 34 41 15 26 37 48 56 67 78 85";
inline const std::string WedgeMiddles = "12 23 31 14 25 36 45 56 64 1254 2365 3146";

}  // namespace vizlet::testing
