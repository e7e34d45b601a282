#pragma once

#include <vizlet/plugin/Filter.h>

namespace vizlet::sources {

/// The sample data sets, each from a formula, so that filters can be checked against it.
plugin::Filter GyroidSource();
plugin::Filter FlowSource();
plugin::Filter BracketSource();

/// A point field that is the active one for `role`.
inline cont::Field ActiveField(std::string name, const cont::UnknownArrayHandle& values,
                               cont::FieldRole role) {
  cont::Field field = cont::make_FieldPoint(std::move(name), values);
  field.SetRole(role);
  return field;
}

}  // namespace vizlet::sources
