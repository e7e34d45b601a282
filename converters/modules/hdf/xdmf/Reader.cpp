#include <algorithm>
#include <set>

#include "converters/build/Unread.h"
#include "converters/modules/hdf/xdmf/Grids.h"
#include "converters/modules/hdf/xdmf/Merging.h"
#include "converters/modules/hdf/xdmf/Xdmf.h"
#include "converters/text/ReadingProgress.h"
#include "converters/xml/BlockPlan.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// Its members change as includes are followed and meshes are kept, which the `h5::Session` makes safe.
class OpenedDocument {
public:
  explicit OpenedDocument(const std::string& path) : document_(path) {
    const Node& root = document_.GetRoot();
    if (!SameWord(root.Xml->Name, "Xdmf"))
      Fail("it is XML, but starts with <{}> in place of <Xdmf>", root.Xml->Name);
    ItemReader items;
    outline_ = Outline::Read(items, root);
    if (outline_.Children.empty()) Fail("it has no <Grid>");
    times_ = outline_.ListTimes();
    outline_.Visit([&](const Node& grid, bool isTimed) {
      if (isTimed) timedTopologies_.insert(grid.Find("Topology"));
    });
  }

  const std::vector<Float64>& GetTimes() const { return times_; }

  DataTree Read(std::size_t step, const DataRequest& request) {
    const std::vector<Shown> shown = Show(step);
    ItemReader items;
    DataTree tree;
    if (std::ranges::any_of(shown, &Shown::IsGroup)) {
      BlockPlan plan;
      std::vector<std::size_t> place;
      AddBlocks(shown.size() == 1 ? shown[0].Blocks : shown, &items, place, plan.Tree, plan.Slots);
      tree = std::move(plan).Read(request);
    } else if (request.Share.Rank == 0) {
      tree.Blocks = ReadMerged(items, meshes_, shown, request);
      if (tree.Blocks.size() == 1) tree = DataTree(*tree.Blocks[0].Leaf);
    }
    if (times_.size() > 1) meshes_.EndStep();
    if (times_.size() < 2) meshes_ = {};
    return tree;
  }

  plugin::FileContents List() {
    plugin::FileContents contents;
    std::set<std::pair<Association, std::string>> seen;
    bool hasOwnNames = true;
    outline_.Visit([&](const Node& grid, bool) {
      std::set<std::pair<Association, std::string>> own;
      for (const Node* node : ListFieldNodes(grid)) {
        const Field form = GetFieldForm(*node);
        hasOwnNames = own.emplace(form.GetAssociation(), form.GetName()).second && hasOwnNames;
        if (seen.emplace(form.GetAssociation(), form.GetName()).second) contents.Fields.push_back(form);
      }
    });
    // The name that a repeated field gets is not known before it is read.
    if (!hasOwnNames) contents.Fields.clear();
    std::set<std::string> paths;
    for (std::size_t step = 0; step == 0 || step < times_.size(); ++step) {
      const std::vector<Shown> shown = Show(step);
      // Nor is it known which grids are one mesh.
      if (std::ranges::none_of(shown, &Shown::IsGroup)) return {{}, contents.Fields};
      BlockPlan plan;
      std::vector<std::size_t> place;
      AddBlocks(shown.size() == 1 ? shown[0].Blocks : shown, nullptr, place, plan.Tree, plan.Slots);
      std::ranges::copy_if(plan.ListPaths(), std::back_inserter(contents.Blocks),
                           [&](const std::string& path) { return paths.insert(path).second; });
    }
    return contents;
  }

private:
  /// The grids at the top. One that only lends its mesh to the steps is left out where no step takes it.
  std::vector<Shown> Show(std::size_t step) const {
    std::vector<Shown> shown;
    for (const Outline& child : outline_.Children) child.Show(times_.empty() ? 0 : times_[step], shown);
    std::map<const Node*, int> users;
    for (const Shown& grid : shown) ++users[grid.Grid->Find("Topology")];
    for (const Outline& child : outline_.Children) {
      const Node* topology = child.Kind == Outline::Is::Uniform ? child.Grid->Find("Topology") : nullptr;
      if (topology != nullptr && timedTopologies_.contains(topology) && users[topology] == 1 &&
          shown.size() > 1 && ListFieldNodes(*child.Grid).empty())
        std::erase_if(shown, [&](const Shown& grid) { return grid.Grid == child.Grid; });
    }
    return shown;
  }

  void AddBlocks(const std::vector<Shown>& grids, ItemReader* items, std::vector<std::size_t>& place,
                 DataTree& group, std::vector<BlockPlan::Slot>& slots) {
    for (const Shown& grid : grids) {
      place.push_back(group.Blocks.size());
      group.Blocks.emplace_back().Name = grid.Name;
      if (std::ssize(slots) >= MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
      if (grid.IsGroup) {
        AddBlocks(grid.Blocks, items, place, group.Blocks.back(), slots);
      } else {
        slots.push_back({place, [this, items, &grid](const DataRequest& request) {
                           return request.Share.Rank == 0
                                      ? ReadMerged(*items, meshes_, {&grid, 1}, request)[0]
                                      : DataTree();
                         }});
      }
      place.pop_back();
    }
  }

  Document document_;
  Outline outline_;
  std::vector<Float64> times_;
  std::set<const Node*> timedTopologies_;
  MeshCache meshes_;
};

}  // namespace

plugin::FileReader Open(const std::string& path, const plugin::Settings&) {
  return FollowReading([&] {
    const h5::Session opening;
    const auto file = std::make_shared<OpenedDocument>(path);
    return plugin::FileReader{.Times = file->GetTimes(),
                              .Read =
                                  [file](std::size_t step, const DataRequest& request) {
                                    const h5::Session session;
                                    return WithUnread([&] { return file->Read(step, request); });
                                  },
                              .List =
                                  [file] {
                                    const h5::Session session;
                                    return file->List();
                                  }};
  });
}

}  // namespace vizlet::converters::detail::xdmf
