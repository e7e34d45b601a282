#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/DataSet.h>

namespace vizlet::gui {

/// A numeric field on points or cells, over all the blocks.
struct FieldDescription {
  /// The first block's field without its values, which gives the name, place, type and roles.
  cont::Field Header;
  /// The finite values of each component.
  std::vector<Range> Ranges;

  /// Those of all the components together.
  Range GetRange() const;
};

/// What forms and legends need to know of some data.
struct DataDescription {
  Id Points = 0;
  Id Cells = 0;
  bool IsTable = false;
  /// Ghosts count in all that is said here.
  bool HasGhosts = false;
  Bounds Box;
  std::vector<FieldDescription> Fields;

  /// Null if there is none.
  const FieldDescription* FindField(const std::string& name,
                                    cont::Field::Association place = cont::Field::Association::Any) const;
};

/// Ghost flags are left out.
DataDescription Describe(const std::vector<cont::DataSet>& blocks);

}  // namespace vizlet::gui
