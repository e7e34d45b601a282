// What a folder holds, and which input it stands for.
#include <algorithm>
#include <filesystem>

#include "converters/Inputs.h"
#include "converters/Series.h"
#include "converters/file/Opening.h"

namespace vizlet::converters {

std::shared_ptr<const plugin::Format> FindFormat(const plugin::Registry& registry, const std::string& path) {
  return detail::OnFile("cannot read " + path, [&] { return detail::FindReadingFormat(registry, path); });
}

bool IsPlainFolder(const plugin::Registry& registry, const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored) && !detail::OnFile("cannot read " + path, [&] {
           return detail::FindByContent(registry.GetFormats(), path);
         });
}

std::vector<std::string> ListDataIn(const plugin::Registry& registry, const std::string& folder) {
  using namespace detail;
  std::vector<std::string> data;
  std::vector<std::string> loose;
  OnFile("cannot read " + folder, [&] {
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().filename().string().starts_with('.')) continue;
      std::string cause;
      std::error_code ignored;
      const bool isClaimed = entry.is_regular_file(ignored) &&
                             !FindFormats(registry, entry.path().string(), false, cause).empty();
      if (!isClaimed && !FindByContent(registry.GetFormats(), entry.path())) continue;
      const bool isLoose = isClaimed && FindReadingFormat(registry, entry.path())->Name == LooseTableFormat;
      (isLoose ? loose : data).push_back(entry.path());
    }
  });
  std::ranges::sort(data.empty() ? loose : data);
  return data.empty() ? loose : data;
}

std::string LookIntoFolder(const plugin::Registry& registry, const std::string& path) {
  if (!IsPlainFolder(registry, path)) return path;
  const std::vector<std::string> files = ListDataIn(registry, path);
  std::set<std::optional<FileId>> parts;
  for (const std::string& file : files)
    std::ranges::transform(ListParts(file), std::inserter(parts, parts.end()), Identify);
  // A list of steps stands for all their files, also for those that it does not have yet.
  std::vector<FileGroup> groups = GroupFiles(files);
  std::erase_if(groups, [&](const FileGroup& group) { return parts.contains(Identify(group.Files[0])); });
  if (std::ranges::count_if(groups, &FileGroup::IsSeries) == 1)
    return std::ranges::find_if(groups, &FileGroup::IsSeries)->Name;
  if (groups.size() == 1) return groups[0].Name;
  if (groups.empty())
    detail::Fail("cannot read {}: it is a folder, with no case and no file that can be read", path);
  std::stable_partition(groups.begin(), groups.end(), std::mem_fn(&FileGroup::IsSeries));
  std::string names;
  for (std::size_t i = 0; i < std::min<std::size_t>(groups.size(), 6); ++i)
    names += fmt::format("{}'{}'", i > 0 ? ", " : "", groups[i].Name);
  detail::Fail(
      "cannot read {}: it is a folder of {} files or series that do not belong together; name one: {}{}",
      path, groups.size(), names, groups.size() > 6 ? ", ..." : "");
}

}  // namespace vizlet::converters
