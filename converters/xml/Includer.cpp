#include "converters/xml/Includer.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "converters/Files.h"
#include "converters/detail/Share.h"
#include "converters/detail/Unread.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

/// What this thread is reading. Sets name other sets, through any format's `Open`, so it cannot be passed
/// down.
struct Inclusions {
  std::vector<fs::path> Open;
  /// Each share of a file that was read, with its number of blocks: a set may name one many times.
  std::map<std::tuple<fs::path, int, int>, std::pair<DataTree, Id>> Read;
  Id Blocks = 0;
};
thread_local Inclusions inclusions;

}  // namespace

Includer::Includer(const plugin::Registry& registry, const std::string& path)
    : registry_(registry), folder_(fs::path(path).parent_path()) {
  if (std::ssize(inclusions.Open) >= MostNesting)
    Fail("its files nest deeper than the limit of {}", MostNesting);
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

DataTree Includer::Read(const std::string& reference) const {
  const fs::path path = Resolve(reference);
  std::error_code ignored;
  const std::tuple key(fs::weakly_canonical(path, ignored), GetShare().Rank, GetShare().Ranks);
  if (std::ranges::count(inclusions.Open, std::get<0>(key)) > 0) Fail("{} includes itself", path.string());
  if (const auto known = inclusions.Read.find(key); known != inclusions.Read.end()) {
    CountBlocks(known->second.second);
    return known->second.first;
  }
  const Id before = inclusions.Blocks;
  const TimeSeries series = OpenFile(registry_, path);
  if (series.Times.size() > 1) LeaveUnread("the later time steps of " + Quoted(reference));
  DataTree tree = series.Read(0);
  tree.Name.clear();
  for (const std::string& what : std::exchange(tree.Unread, {})) LeaveUnread(what);
  inclusions.Read[key] = {tree, inclusions.Blocks - before};
  return tree;
}

fs::path Includer::Resolve(std::string reference) const {
  std::error_code ignored;
  if (fs::exists(folder_ / reference, ignored)) return folder_ / reference;
  // A set that was written on Windows, or that is reached through a link.
  std::ranges::replace(reference, '\\', '/');
  return (linkedFolder_.empty() ? folder_ : linkedFolder_) / reference;
}

}  // namespace vizlet::converters::detail
