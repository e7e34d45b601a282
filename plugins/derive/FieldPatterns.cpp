#include "FieldPatterns.h"

#include <algorithm>

#include <fnmatch.h>

#include "Derive.h"

namespace vizlet::derive {

FieldPatterns::FieldPatterns(const std::string& list, std::span<const cont::Field> known) {
  std::set<std::string_view> knownNames;
  for (const cont::Field& field : known) knownNames.insert(field.GetName());
  for (std::size_t at = 0; at < list.size(); ++at) {
    std::string name;
    std::string pattern;
    bool hasWildcard = false;
    for (; at < list.size() && list[at] != ','; ++at) {
      const bool isWildcard = list[at] == '*' || list[at] == '?';
      if (list[at] == '\\' && at + 1 < list.size()) ++at;
      // Brackets are common in names, as around a unit, so they are never a set of characters.
      if (!isWildcard && std::string_view("[*?\\").find(list[at]) != std::string_view::npos) pattern += '\\';
      name += list[at];
      pattern += list[at];
      hasWildcard = hasWildcard || isWildcard;
    }
    if (hasWildcard) {
      patterns_.push_back(pattern);
    } else if (knownNames.contains(name)) {
      names_.insert(name);
    } else {
      ThrowNoField(name, known);
    }
  }
}

bool FieldPatterns::Names(const std::string& name) const { return names_.contains(name); }

bool FieldPatterns::Matches(const std::string& name) const {
  return Names(name) || std::ranges::any_of(patterns_, [&](const std::string& pattern) {
           return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
         });
}

}  // namespace vizlet::derive
