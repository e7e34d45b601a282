#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/plugin/Parameter.h>

namespace vizlet::plugin {

/// The numbers in a value of a number, integer, vector or list parameter. Throws `ErrorUsage` unless
/// they are finite, as many as the kind has, and within the limits.
VIZLET_EXPORT std::vector<Float64> ParseNumbers(const Parameter& parameter, const std::string& text);
VIZLET_EXPORT Int64 ParseInteger(const Parameter& parameter, const std::string& text);
/// `true`, `yes`, `on` or `1`, and their opposites.
VIZLET_EXPORT bool ParseFlag(const Parameter& parameter, const std::string& text);

/// `settings` with each choice that others depend on: where the user left it out, the first that uses all
/// that they did set. Throws `ErrorUsage` for a setting that the choice does not use.
VIZLET_EXPORT Settings SettleChoices(const std::vector<Parameter>& parameters, const Settings& settings);

/// Checks all that can be checked without data. Throws `ErrorUsage` for an unknown name or a bad value.
VIZLET_EXPORT void CheckSettings(const std::vector<Parameter>& parameters, const Settings& settings);

/// The names of the fields of `input` that fit, each once.
VIZLET_EXPORT std::vector<std::string> FindFittingFields(const FieldFit& fits, const cont::DataTree& input);

/// The field of this name that fits, from the place that the filter needs if there is one; else null.
VIZLET_EXPORT const cont::Field* FindFittingField(const FieldFit& fits, const std::string& name,
                                                  const cont::DataSet& input);

/// Checks `settings` against `input` and gives every parameter a value, with the defaults that depend on
/// the data. Throws `ErrorUsage` for a field that is missing, does not fit, or has to be chosen.
VIZLET_EXPORT Settings CompleteSettings(const std::vector<Parameter>& parameters, const Settings& settings,
                                        const cont::DataTree& input);

}  // namespace vizlet::plugin
