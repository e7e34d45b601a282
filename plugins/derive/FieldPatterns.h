#pragma once

#include <vizlet/cont/data/Field.h>

#include <set>
#include <span>

namespace vizlet::derive {

/// Fields as a user lists them: `p,U,stress_*`. A backslash makes the next character part of a name.
class FieldPatterns {
public:
  /// Throws `ErrorUsage` for a name without wildcards that none of `known` has.
  FieldPatterns(const std::string& list, std::span<const cont::Field> known);

  /// Whether the list has this very name, and whether it has that or a pattern that fits it.
  bool Names(const std::string& name) const;
  bool Matches(const std::string& name) const;

private:
  std::set<std::string> names_;
  std::vector<std::string> patterns_;
};

}  // namespace vizlet::derive
