#include "converters/xml/Includer.h"

#include <algorithm>
#include <map>
#include <utility>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"
#include "converters/file/Opening.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

/// What this thread is reading. Sets name other sets, through any format's reader, so it cannot be passed
/// down.
struct Inclusions {
  std::vector<fs::path> Open;
  struct Earlier {
    DataRequest Request;
    DataTree Tree;
    Id Blocks = 0;
  };
  /// What was read of each file, with its number of blocks: a set may name one many times.
  std::map<std::string, Earlier> Read;
  Id Blocks = 0;
};
thread_local Inclusions inclusions;

}  // namespace

Includer::Includer(const plugin::Registry& registry, const std::string& path, const plugin::Settings& options)
    : registry_(registry), folder_(fs::path(path).parent_path()) {
  if (std::ssize(inclusions.Open) >= MostNesting)
    Fail("its files nest deeper than the limit of {}", MostNesting);
  if (const auto chosen = options.find(plugin::FieldsOption); chosen != options.end())
    options_.insert(*chosen);
  if (fs::is_symlink(path)) linkedFolder_ = fs::canonical(path).parent_path();
  inclusions.Open.push_back(fs::weakly_canonical(path));
}

Includer::~Includer() {
  inclusions.Open.pop_back();
  if (inclusions.Open.empty()) inclusions = {};
}

void Includer::CountBlocks(Id count) {
  inclusions.Blocks += count;
  if (inclusions.Blocks > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
}

DataTree Includer::Read(const std::string& reference, const DataRequest& request) const {
  const fs::path path = Resolve(reference);
  std::error_code ignored;
  const fs::path key = fs::weakly_canonical(path, ignored);
  if (std::ranges::count(inclusions.Open, key) > 0) Fail("{} includes itself", path.string());
  if (const auto known = inclusions.Read.find(key);
      known != inclusions.Read.end() && known->second.Request == request) {
    CountBlocks(known->second.Blocks);
    return known->second.Tree;
  }
  const Id before = inclusions.Blocks;
  const plugin::FileReader file = OpenWithFormat(registry_, path, options_);
  if (file.Times.size() > 1) LeaveUnread("the later time steps of " + Quoted(reference));
  DataTree tree = file.Read(0, request);
  tree.Name.clear();
  for (const std::string& what : std::exchange(tree.Unread, {})) LeaveUnread(what);
  inclusions.Read[key] = {request, tree, inclusions.Blocks - before};
  return tree;
}

std::vector<Field> Includer::ListFields(const std::string& reference) const {
  const plugin::FileReader file = OpenWithFormat(registry_, Resolve(reference), {});
  return file.List ? file.List().Fields : std::vector<Field>();
}

std::optional<plugin::VolumeSize> Includer::MeasureVolume(const std::string& reference,
                                                          const DataRequest& request) const {
  return MeasureVolumeOfFile(registry_, Resolve(reference), options_, 0, request);
}

fs::path Includer::Resolve(std::string reference) const {
  std::error_code ignored;
  if (fs::exists(folder_ / reference, ignored)) return folder_ / reference;
  // A set that was written on Windows, or that is reached through a link.
  std::ranges::replace(reference, '\\', '/');
  return (linkedFolder_.empty() ? folder_ : linkedFolder_) / reference;
}

}  // namespace vizlet::converters::detail
