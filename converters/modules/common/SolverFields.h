#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A field whose file says that three components are a vector, and six or nine a tensor in VTK's order. They
/// get names where the field's own name would suggest something else, as that of `principalStress` does.
Field MakeSolverField(const std::string& name, Association place, const UnknownArrayHandle& values);

/// Each zone or region has a field of its own only up to this many, or memory would grow with their product.
inline constexpr std::size_t MostGroupFields = 100;

/// The field `NAME_group`, or on points `NAME_node_group`, whose flags are 1 for a group's members.
Field MakeGroupField(const std::string& name, Association place, std::vector<UInt8> flags = {});

/// Numbers whose component `i` is the component `order[i]` of `values`.
UnknownArrayHandle PickComponents(const UnknownArrayHandle& values, std::span<const IdComponent> order);

/// Arrays of one type and length, each of one component, as the components of one array.
UnknownArrayHandle JoinComponents(std::span<const UnknownArrayHandle> components);

}  // namespace vizlet::converters::detail
