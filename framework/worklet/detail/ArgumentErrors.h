#pragma once

#include <initializer_list>
#include <typeinfo>

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/cont/data/UnknownCellSet.h>

namespace vizlet::worklet::detail {

using Types = std::initializer_list<const std::type_info*>;

/// "argument 2 (FieldIn)".
std::string NameArgument(std::size_t position, const std::type_info& tag);

/// Makes an error start with the worklet, and the argument's position and tag.
VIZLET_EXPORT void AddArgumentContext(cont::Error& error, const std::type_info& worklet, std::size_t position,
                                      const std::type_info& tag);

/// Throws `ErrorBadType` for a type-erased argument that is none of the types that `fit`.
[[noreturn]] VIZLET_EXPORT void ThrowWrongType(const std::type_info& worklet, std::size_t position,
                                               const std::type_info& tag,
                                               const cont::UnknownArrayHandle& found, Types fit);
[[noreturn]] VIZLET_EXPORT void ThrowWrongType(const std::type_info& worklet, std::size_t position,
                                               const std::type_info& tag, const cont::UnknownCellSet& found,
                                               Types fit);

/// Throws `ErrorBadType` for arguments that passed their checks, but that the worklet's code does not take.
[[noreturn]] VIZLET_EXPORT void ThrowNotCallable(const std::type_info& worklet, Types arguments);

}  // namespace vizlet::worklet::detail
