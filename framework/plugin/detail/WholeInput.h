#pragma once

#include <vizlet/plugin/Settings.h>

namespace vizlet::plugin::detail {

/// Measures all of an input of which a filter sees one slab at a time.
class WholeInput {
public:
  virtual ~WholeInput() = default;

  virtual Bounds GetBounds() = 0;
  /// The finite range of the field that fits, through all its components. It is of the stored values, or if
  /// it `isMoved` of their averages at the place that `fits` asks for.
  virtual Range GetRange(const FieldFit& fits, const std::string& name, bool isMoved) = 0;
};

/// Settings with all their defaults, and what was measured to find those.
struct Completed {
  Settings Values;
  /// The ranges of the stored values, by the name of the field parameter.
  std::map<std::string, Range> StoredRanges;
};

/// `CompleteSettings`, with the levels and shapes from `whole` if that is not null.
Completed CompleteAndMeasure(const std::vector<Parameter>& parameters, const Settings& settings,
                             const cont::DataTree& input, WholeInput* whole);

}  // namespace vizlet::plugin::detail
