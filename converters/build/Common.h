#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <fmt/core.h>

#include <vizlet/plugin/Registry.h>

namespace vizlet::converters::detail {

using cont::ArrayHandleIndices;
using cont::DataSet;
using cont::DataTree;
using cont::Field;
using cont::FieldRole;
using cont::ScalarType;
using cont::TimeSeries;
using cont::UnknownArrayHandle;
using plugin::DataRequest;
using plugin::FileOutput;
using Association = Field::Association;

/// The limits on what a file may hold. They bound the work that a small, damaged file can cause.
inline constexpr Id MostFields = 10'000;
inline constexpr Id MostComponents = 100'000;
inline constexpr Id MostBlocks = 250'000;
inline constexpr Id MostXmlElements = 1'000'000;
inline constexpr Id MostNesting = 128;
inline constexpr Id MostItems = Id{1} << 40;

/// The name that coordinates from a file get.
inline constexpr const char* PointsName = "points";

/// The whole-data-set field in which a single file keeps its time.
inline constexpr const char* TimeFieldName = "TimeValue";

/// Throws `ErrorFile` with a formatted cause.
template <typename... Arguments>
[[noreturn]] void Fail(fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
  throw cont::ErrorFile(fmt::vformat(cause, fmt::make_format_args(arguments...)));
}

/// Does `work`, and puts `context` before any error's message.
template <std::invocable Work>
auto InContext(const std::string& context, const Work& work) {
  try {
    return work();
  } catch (cont::Error& error) {
    error.AddContext(context);
    throw;
  }
}

/// A count that is known not to be negative, as an index into a standard container.
constexpr std::size_t AsSize(Id count) { return static_cast<std::size_t>(count); }

/// A file's text as a message shows it: in quotes, cut short, and without control characters.
VIZLET_EXPORT std::string Quoted(std::string_view text);

/// Compares ASCII letters without regard to case.
VIZLET_EXPORT bool SameWord(std::string_view a, std::string_view b);

/// `the point field "p"`.
VIZLET_EXPORT std::string Describe(const Field& field);

/// Makes one line of the losses that are only a field's description: `the point fields "p", "T"`.
VIZLET_EXPORT plugin::Losses JoinFieldLosses(const plugin::Losses& losses);

/// The name by which a field of this form has `role` where a file does not say so, or null. These are the
/// roles that shape curved cells.
VIZLET_EXPORT const char* GetNameOfRole(const Field& field, FieldRole role);

/// Adds a field from a file. One without a name, or with a name that is taken, gets a name of its own. One
/// with the name of a role gets that role, unless another field has it.
VIZLET_EXPORT void AddFileField(DataSet& data, Field field);

/// Old files count ghost layers in `vtkGhostLevels`. This turns such a field into the flags of today.
VIZLET_EXPORT void RenameGhostLevels(DataSet& data);

/// The time in the values of a `TimeFieldName` field, if they are one finite number.
VIZLET_EXPORT std::optional<Float64> AsTime(const UnknownArrayHandle& values);

/// Data without time that `read` makes.
VIZLET_EXPORT TimeSeries WithoutTime(std::function<DataTree()> read);

}  // namespace vizlet::converters::detail
