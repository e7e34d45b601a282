#include "engine/client/Offers.h"

#include <algorithm>
#include <set>

namespace vizlet::engine {
namespace {

void AddNewNames(const std::vector<std::string>& added, std::vector<std::string>& names) {
  std::set<std::string> known(names.begin(), names.end());
  std::ranges::copy_if(added, std::back_inserter(names),
                       [&](const std::string& name) { return known.insert(name).second; });
}

/// A group is chosen through its blocks.
void RemoveGroups(std::vector<std::string>& paths) {
  std::set<std::string> groups;
  for (const std::string& path : paths) {
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
      groups.insert(path.substr(0, slash));
  }
  std::erase_if(paths, [&](const std::string& path) { return groups.contains(path); });
}

}  // namespace

void TakeListing(const FileOffer& listed, FileOffer& offer) {
  offer.Options = listed.Options;
  if (!listed.Fields.empty()) offer.Fields.clear();
  if (!listed.Blocks.empty()) offer.Blocks.clear();
  AddNewNames(listed.Fields, offer.Fields);
  AddNewNames(listed.Blocks, offer.Blocks);
  RemoveGroups(offer.Blocks);
}

void AddNamesOf(const DataDescription& data, FileOffer& offer) {
  std::vector<std::string> names;
  for (const auto* fields : {&data.Fields, &data.OtherFields}) {
    for (const FieldDescription& field : *fields) {
      if (data.IsTable || !field.Header.IsWholeDataSetField()) names.push_back(field.Header.GetName());
    }
  }
  AddNewNames(names, offer.Fields);
  names.clear();
  for (const BlockDescription& block : data.Blocks) {
    // A list that lacked such a block would drop it unasked.
    if (block.Path.empty() || std::ranges::any_of(block.Path, &std::string::empty)) return;
    std::string& path = names.emplace_back();
    for (const std::string& name : block.Path) (path += path.empty() ? "" : "/") += name;
  }
  AddNewNames(names, offer.Blocks);
  RemoveGroups(offer.Blocks);
}

}  // namespace vizlet::engine
