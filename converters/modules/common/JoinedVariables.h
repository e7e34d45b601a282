// Formats that store only scalars tell vectors and tensors by their names: `disp_x`, `VelocityY`, `STRESSXY`.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// One field, made of one or more of a file's variables.
struct JoinedVariable {
  std::string Name;
  /// The variable of each component, in the order that filters expect.
  std::vector<std::size_t> Members;
  std::vector<std::string> ComponentNames = {};

  /// The field of the arrays that `read` gives for the members. A plane vector gets a z of 0.
  Field Read(Association place, const std::function<UnknownArrayHandle(std::size_t member)>& read) const;
};

/// Each variable is in one result. An x and a y without a z are a vector only if the space `isPlane`.
std::vector<JoinedVariable> JoinVariables(const std::vector<std::string>& names, bool isPlane);

/// Two or three coordinates, or one, as points.
UnknownArrayHandle JoinCoordinates(std::vector<UnknownArrayHandle> axes);

}  // namespace vizlet::converters::detail
