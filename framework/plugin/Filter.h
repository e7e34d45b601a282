#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/plugin/Arguments.h>
#include <vizlet/plugin/Parameter.h>
#include <vizlet/plugin/Request.h>
#include <vizlet/plugin/Slabs.h>

namespace vizlet::plugin {

/// As many ghost layers as there are: the first rank gets all of the data.
inline constexpr IdComponent AllLayers = -1;

struct Filter;

namespace detail {

/// A filter's build for the GPU, or why there is none.
struct CudaBuild {
  std::shared_ptr<const Filter> Twin = {};
  std::string Lack = "it has no CUDA build";
};

}  // namespace detail

/// A filter as a plugin declares it. Exactly one of the four functions is set. The pieces of a partitioned
/// file reach it as one mesh, without seams.
struct Filter {
  /// Lower-case letters, digits, `-` and `_`.
  std::string Name;
  /// One sentence.
  std::string Summary;
  ParameterList Parameters = {};
  /// Called for each block that has a mesh and the fields that the parameters name.
  std::function<cont::DataSet(const cont::DataSet& input, const Arguments& arguments)> Run = {};
  /// Called once with all the blocks and tables.
  std::function<cont::DataTree(const cont::DataTree& input, const Arguments& arguments)> RunOnTree = {};
  /// Called once with all the time steps, which it reads one by one. The result has no time.
  std::function<cont::DataTree(const cont::TimeSeries& input, const Arguments& arguments)> RunOverTime = {};
  /// A source: it makes data, and takes no input.
  std::function<cont::DataTree(const Arguments& arguments)> Generate = {};
  /// On several ranks, each gets its share of the input and this many layers of its neighbours' cells, marked
  /// as ghosts. Unset, it is `AllLayers`, which is right for any filter.
  std::optional<IdComponent> GhostLayers = {};
  /// Takes the place of `GhostLayers` where they depend on the settings, and may give `AllLayers`. It must
  /// give the same on every rank, so of the input it looks only at what all shares have in common.
  std::function<Id(const cont::DataTree& input, const Arguments& arguments)> CountGhostLayers = {};
  /// Whether `RunOnTree` needs a mesh, as `Run` does. If the input has only tables, it then gets those of
  /// places as point clouds, and any other table is refused.
  bool NeedsMesh = false;
  /// What the filter needs of its input, to give what is `wanted` of its result under the settings that the
  /// user has `given`. Unset, it needs everything.
  std::function<DataRequest(const DataRequest& wanted, const Settings& given)> Needs = {};
  /// Other words that people search for it by, such as its name in ParaView: `{"isosurface", "isoline"}`.
  std::vector<std::string> Keywords = {};
  /// Whether `Run` may be called for several blocks at once, and again for the same one, since it keeps no
  /// state. Many small blocks are then filtered in parallel. The built-in filters all are.
  bool IsThreadSafe = false;
  /// Lets a volume that is too large to hold pass through `Run` or `RunOnTree` slab by slab.
  SlabResult OnEachSlab = SlabResult::None;
  /// Takes the place of `Run` or `RunOnTree` for such a volume, and gives what that would give for the whole.
  std::function<cont::DataTree(const Slabs& input, const Arguments& arguments)> RunOnSlabs = {};
  /// Set when the filter is added to a plugin.
  std::string PluginName = {};
  /// Set when the plugin is loaded.
  detail::CudaBuild Cuda = {};
  /// Set when the plugin is loaded. The results of other filters are validated like a file.
  bool IsBuiltIn = false;

  bool IsBuiltForCuda() const { return Cuda.Twin != nullptr; }
  bool TakesTables() const { return !Run && !NeedsMesh; }
  bool IsSource() const { return static_cast<bool>(Generate); }
};

}  // namespace vizlet::plugin
