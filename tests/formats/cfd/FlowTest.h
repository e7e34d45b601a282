#pragma once

#include <zlib.h>

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/Loader.h>

#include "tests/converters/Support.h"
#include "tests/formats/cfd/FlowSamples.h"

namespace vizlet::testing {

using ::testing::DoubleNear;
using ::testing::IsNan;

class FlowTest : public FileTest {
protected:
  static void SetUpTestSuite() { GetFormats().Load(plugin::GetBuiltInPluginFolder()); }

  cont::TimeSeries Open(const std::string& name, const plugin::Settings& options = {}) const {
    return converters::OpenFile(GetFormats(), Folder / name, options);
  }

  void PutGzipped(const std::string& name, const std::string& text) const {
    gzFile file = gzopen((Folder / name).c_str(), "wb");
    gzputs(file, text.c_str());
    gzclose(file);
  }

  static cont::DataTree Apply(const std::string& filter, const cont::DataTree& input) {
    return pipeline::RunFilter(GetFormats(), *GetFormats().GetFilter(filter), {}, input).Output;
  }

  static std::vector<Float64> Values(const cont::DataTree& tree, const std::string& field) {
    return NumbersOf(tree.GetLeaves().at(0).GetField(field).GetData());
  }

  static Float64 Integral(const cont::DataTree& tree, const std::string& field = "size") {
    return Values(Apply("integrate", tree), field).at(0);
  }

  static std::vector<std::string> Names(const cont::DataTree& group) {
    std::vector<std::string> names(group.Blocks.size());
    std::ranges::transform(group.Blocks, names.begin(), &cont::DataTree::Name);
    return names;
  }

  /// Expects `opened` to be refused by name, or to be read as it was, wherever one of its files is cut.
  void ExpectCutsRefused(const std::string& opened, const std::string& name, std::size_t stride) const {
    const std::string whole = Folder.Get(name);
    const std::string wanted = Dump(Read(opened));
    for (std::size_t size = 0; size < whole.size(); size += stride) {
      Folder.Put(name, whole.substr(0, size));
      std::string read = wanted;
      const std::string error = ErrorOf([&] { read = Dump(Read(opened)); });
      ASSERT_TRUE(read == wanted) << name << " cut to " << size;
      if (error != "nothing was thrown") {
        ASSERT_THAT(error, HasSubstr(name)) << size;
      }
    }
    Folder.Put(name, whole);
  }
};

}  // namespace vizlet::testing
