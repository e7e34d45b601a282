#include "engine/server/Follower.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include <vizlet/core/detail/FileStamp.h>

#include "converters/Files.h"
#include "converters/Series.h"

namespace vizlet::engine {
namespace {

namespace fs = std::filesystem;

/// Whether `work` ends without an error. The node tells the user of one that matters.
bool Succeeds(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

/// Covers the names of a case's time folders and all that is in the latest, also in each subdomain's folder.
/// A log, which changes all the time, is left out.
UInt64 StampCase(const fs::path& folder, bool hasSubdomains) {
  UInt64 stamp = 0;
  std::optional<std::pair<Float64, fs::path>> latest;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.find_first_of("0123456789") == std::string::npos || !entry.is_directory()) continue;
    Float64 time = 0;
    if (std::from_chars(name.data(), name.data() + name.size(), time).ptr == name.data() + name.size()) {
      stamp += std::hash<std::string>()(name);
      if (!latest || time > latest->first) latest = {time, entry.path()};
    } else if (hasSubdomains) {
      stamp += StampCase(entry.path(), false);
    }
  }
  if (!latest) return stamp;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(latest->second))
    stamp += vizlet::detail::GetFileStamp(entry.path());
  return stamp;
}

UInt64 StampWatched(const std::string& watched) {
  UInt64 stamp = 0;
  Succeeds([&] {
    if (!converters::IsPattern(watched)) {
      stamp = fs::is_directory(watched) ? StampCase(watched, true) : vizlet::detail::GetFileStamp(watched);
      return;
    }
    for (const std::string& file : converters::ExpandPattern(watched))
      stamp += vizlet::detail::GetFileStamp(file);
  });
  return stamp;
}

/// What changes when an input gets a new step. For a file such as `case.foam`, that is its folder.
std::string FindWatched(const plugin::Registry& registry, const std::string& path) {
  std::string watched = path + "/*";
  Succeeds([&] {
    watched = converters::LookIntoFolder(registry, path);
    const std::string folder = fs::absolute(watched).parent_path();
    if (fs::is_regular_file(watched) && !converters::IsPlainFolder(registry, folder) &&
        converters::FindFormat(registry, folder) == converters::FindFormat(registry, watched))
      watched = folder;
  });
  return watched;
}

/// Opens a series without its last file, which a solver may still be writing.
plugin::FileReader OpenAllButLast(const plugin::Registry& registry, const std::string& path,
                                  const plugin::Settings& options) {
  const std::vector<converters::FileGroup> groups =
      converters::GroupFiles(converters::ExpandPattern(converters::LookIntoFolder(registry, path)));
  const auto countFiles = [](const converters::FileGroup& group) { return group.Files.size(); };
  converters::FileGroup series = std::ranges::max(groups, {}, countFiles);
  if (!series.IsSeries()) throw cont::ErrorFile(path + " is no series");
  const std::string left = series.Files.back() + ", which is damaged or still being written";
  series.Files.pop_back();
  plugin::FileReader reader = converters::OpenShares(registry, converters::NameSeries(series.Files), options);
  reader.Read = [read = std::move(reader.Read), left](std::size_t step, const plugin::DataRequest& request) {
    cont::DataTree tree = read(step, request);
    tree.Unread.push_back(left);
    return tree;
  };
  return reader;
}

void AddContents(const plugin::FileContents& contents, FileOffer& offer) {
  offer.Blocks = contents.Blocks;
  const bool isTable = std::ranges::all_of(contents.Fields, &cont::Field::IsWholeDataSetField);
  for (const cont::Field& field : contents.Fields) {
    if (isTable || !field.IsWholeDataSetField()) offer.Fields.push_back(field.GetName());
  }
}

}  // namespace

Follower::Follower(const plugin::Registry& registry, std::function<void(const Listing&)> tell)
    : registry_(registry), tell_(std::move(tell)) {}

plugin::FileReader Follower::OpenAnew(const Key& key) const {
  const std::string& path = key.first;
  Listing listing{path, {}};
  std::string first;
  // Told first, so that an option which keeps the file from opening can be mended in the form.
  Succeeds([&] {
    first = converters::FindFirstFile(registry_, path);
    listing.Offer.Options = converters::FindFormat(registry_, first)->Options;
    tell_(listing);
  });
  plugin::FileReader reader = converters::OpenShares(registry_, path, key.second);
  Succeeds([&] {
    plugin::Settings own = key.second;
    own.erase(plugin::FieldsOption);
    own.erase(plugin::BlocksOption);
    const auto list =
        reader.List || first == path ? reader.List : converters::OpenShares(registry_, first, own).List;
    if (!list) return;
    AddContents(list(), listing.Offer);
    tell_(listing);
  });
  return reader;
}

plugin::FileReader Follower::Open(const std::string& path, const plugin::Settings& options) {
  const Key key(path, options);
  if (const auto known = files_.find(key); known != files_.end() && known->second.Reader) {
    Followed& file = known->second;
    if (std::exchange(file.IsFresh, false)) return *file.Reader;
    if (file.Reader->Times.size() > 1) {
      file.Seen = StampWatched(file.Watched);
      file.IsAtRest = true;
      Renew(key, file);
      return *file.Reader;
    }
  }
  Followed& file = files_[key] = {FindWatched(registry_, path)};
  file.Taken = file.Seen = StampWatched(file.Watched);
  plugin::FileReader reader;
  try {
    reader = OpenAnew(key);
  } catch (const cont::ErrorFile&) {
    if (!Succeeds([&] { reader = OpenAllButLast(registry_, path, options); })) throw;
  }
  if (reader.Times.empty() && file.Watched == path && fs::is_regular_file(path)) {
    files_.erase(key);
  } else {
    file.Reader = reader;
  }
  return reader;
}

void Follower::KeepOnly(const pipeline::Graph& graph) {
  std::erase_if(files_, [&](const auto& file) {
    return std::ranges::none_of(graph.Nodes, [&](const pipeline::Node& node) {
      return node.File == file.first.first && node.Values == file.first.second;
    });
  });
}

void Follower::ForgetReaders() {
  for (auto& file : files_) file.second.Reader.reset();
}

bool Follower::Look() {
  bool isAnyDue = false;
  for (auto& entry : files_) {
    Followed& file = entry.second;
    const UInt64 stamp = StampWatched(file.Watched);
    file.IsAtRest = std::exchange(file.Seen, stamp) == stamp;
    if (!file.IsAtRest) file.Wait = file.Pause = 0;
    file.Wait = std::max(file.Wait - 1, 0);
    file.IsDue = stamp != file.Taken && file.Wait == 0 && (file.IsAtRest || file.Reader);
    isAnyDue = isAnyDue || file.IsDue;
  }
  return isAnyDue;
}

bool Follower::CatchUp() {
  bool isAnyNew = false;
  for (auto& [key, file] : files_) {
    if (!std::exchange(file.IsDue, false)) continue;
    file.IsFresh = file.Reader && Renew(key, file);
    isAnyNew = isAnyNew || file.IsFresh || !file.Reader;
    if (!file.Reader) file.Taken = file.Seen;
  }
  return isAnyNew;
}

bool Follower::Renew(const Key& key, Followed& file) const {
  plugin::FileReader reader;
  const bool opens = Succeeds([&] { reader = OpenAnew(key); });
  if (!opens) Succeeds([&] { reader = OpenAllButLast(registry_, key.first, key.second); });
  const auto goesFurther = [&] {
    const std::vector<Float64>& known = file.Reader->Times;
    return !reader.Times.empty() && !known.empty() && reader.Times.back() > known.back();
  };
  const auto readLast = [&] { reader.Read(std::max<std::size_t>(reader.Times.size(), 1) - 1, {}); };
  if (opens && file.IsAtRest && ((file.Seen == file.Taken && !goesFurther()) || Succeeds(readLast))) {
    file.Taken = file.Seen;
  } else {
    if (file.IsAtRest) file.Wait = file.Pause = std::clamp(2 * file.Pause, 1, 16);
    if (opens && goesFurther()) reader.Times.pop_back();
    if (!goesFurther()) return false;
  }
  file.Reader = std::move(reader);
  return true;
}

}  // namespace vizlet::engine
