#include "converters/Inputs.h"

#include <algorithm>

#include <sys/stat.h>

#include <vizlet/pipeline/Paths.h>

#include "converters/Series.h"
#include "converters/catalog/Catalog.h"
#include "converters/series/Companions.h"
#include "converters/series/SeriesFile.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters {
namespace {

namespace fs = std::filesystem;

/// Tells from its first bytes whether a file may be a set, so that no data is parsed.
bool MayBeSet(const fs::path& path) {
  const std::string head = detail::ReadHead(path, 4096);
  const std::size_t first = head.find_first_not_of(" \t\r\n\xef\xbb\xbf");
  return first != std::string::npos && head[first] == '<' &&
         std::ranges::none_of(detail::XmlKindNames, [&](const char* kind) {
           return head.find(fmt::format("<{}", kind)) != std::string::npos;
         });
}

void CollectReferences(const detail::XmlElement& element, std::vector<std::string>& references) {
  for (const char* attribute : {"file", "Source"}) {
    if (std::string name = element.Get(attribute); !name.empty()) references.push_back(std::move(name));
  }
  for (const detail::XmlElement& child : element.Children) CollectReferences(child, references);
}

/// Adds the files that one file names itself, from where its reader looks for them.
void AddOwnParts(const fs::path& set, std::vector<fs::path>& parts) {
  std::vector<std::string> references;
  try {
    CollectReferences(detail::XmlDocument(detail::InputFile(set)).Root, references);
  } catch (const cont::ErrorFile&) {
    return;
  }
  std::error_code ignored;
  const fs::path linkedFolder = fs::canonical(set, ignored).parent_path();
  for (std::string& reference : references) {
    fs::path part = set.parent_path() / reference;
    if (!fs::exists(part, ignored)) {
      std::ranges::replace(reference, '\\', '/');
      part = linkedFolder / reference;
      if (!fs::exists(part, ignored)) continue;
    }
    parts.push_back(std::move(part));
  }
}

/// Adds the files of a series, or a header's companions.
void AddSeriesParts(const fs::path& path, std::vector<fs::path>& parts) try {
  std::error_code ignored;
  if (IsPattern(path)) {
    std::ranges::copy(ExpandPattern(path), std::back_inserter(parts));
  } else if (detail::IsSeriesFile(path)) {
    for (const detail::SeriesStep& step : detail::ReadSeriesFile(path)) {
      if (fs::exists(step.File, ignored)) parts.emplace_back(step.File);
    }
  } else {
    std::ranges::copy(detail::ListCompanions(path), std::back_inserter(parts));
  }
} catch (const cont::ErrorFile&) {
  return;
}

}  // namespace

Inputs ListInputs(const plugin::Registry& registry, const pipeline::Graph& graph, pipeline::NodeId node) {
  const pipeline::Node& root = graph.GetRoot(node);
  Inputs inputs{LookIntoFolder(registry, root.File)};
  for (const pipeline::Node& upstream : graph.ListUpstream(node)) {
    if (upstream.File.empty()) {
      std::ranges::copy(
          pipeline::detail::ListPaths(registry.GetFilter(upstream.Filter)->Parameters, upstream.Values),
          std::back_inserter(inputs.Others));
    } else if (upstream.Id != root.Id) {
      inputs.Others.push_back(upstream.File);
    }
  }
  for (std::string& other : inputs.Others) {
    try {
      other = LookIntoFolder(registry, other);
    } catch (const cont::ErrorFile&) {
      continue;  // A filter may name a folder that is no data.
    }
  }
  return inputs;
}

std::optional<FileId> Identify(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return FileId(status.st_dev, status.st_ino);
}

bool AreOneFile(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

std::vector<fs::path> ListParts(const fs::path& path) {
  std::vector<fs::path> files{path};
  // What a file names depends on the folder that it is reached in.
  std::set<std::pair<std::optional<FileId>, std::optional<FileId>>> seen;
  for (std::size_t next = 0; next < files.size(); ++next) {
    const fs::path file = files[next];
    const bool isSeries = IsPattern(file) || detail::IsSeriesFile(file) || detail::HasCompanions(file);
    if ((isSeries || MayBeSet(file)) &&
        seen.emplace(Identify(file), Identify(file.parent_path() / ".")).second)
      isSeries ? AddSeriesParts(file, files) : AddOwnParts(file, files);
  }
  files.erase(files.begin());
  return files;
}

std::set<FileId> IdentifyWithParts(const fs::path& path) {
  std::vector<fs::path> files = ListParts(path);
  files.push_back(path);
  std::set<FileId> ids;
  for (const fs::path& file : files) {
    if (const std::optional<FileId> id = Identify(file)) ids.insert(*id);
  }
  return ids;
}

void CheckInputsAreSpared(const std::string& path, const Inputs& inputs) {
  const std::optional<FileId> target = Identify(path);
  if (!target) return;
  const auto checkParts = [&](const std::string& input) {
    if (std::ranges::count(ListParts(input), target, Identify) > 0)
      detail::Fail("cannot write {}: it is a part of the input {}; choose another name", path, input);
  };
  checkParts(inputs.Main);
  for (const std::string& other : inputs.Others) {
    if (Identify(other) == target)
      detail::Fail("cannot write {}: it is the input {}; choose another name", path, other);
    checkParts(other);
  }
}

}  // namespace vizlet::converters
