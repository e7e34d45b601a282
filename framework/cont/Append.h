#pragma once

#include <functional>
#include <span>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// What `Append` does where the parts differ.
struct AppendOptions {
  /// A whole-data-set field that differs from an earlier part's gets this and its part's number in its name.
  std::string Noun = "block";
  /// Whether the result has a piece for each part, or for each of its pieces. Filters close their seams.
  bool RecordsPieces = false;
  /// Whether a field that some parts lack is kept, with NaN or empty text there. Integers then become
  /// doubles.
  bool FillsMissing = false;
  /// Called with each point or cell field that is left out: some parts lack it, or no type holds it in all.
  std::function<void(const Field&)> OnLeftOut = {};
};

/// The meshes one after the other, as one. No points are merged. A field, or the coordinates, becomes doubles
/// where the parts differ in its type. A part without ghost flags has no ghosts. One part is returned as it
/// is.
VIZLET_EXPORT DataSet Append(std::span<const DataSet> parts, const AppendOptions& options = {});

/// Whether two basic arrays have the same type and the same bits.
VIZLET_EXPORT bool HaveSameValues(const UnknownArrayHandle& a, const UnknownArrayHandle& b);

namespace detail {

/// Makes one array of the parts' arrays, which have one type.
using JoinArrays = std::function<UnknownArrayHandle(std::span<const UnknownArrayHandle>, Field::Association)>;

/// Converts arrays that differ in type to doubles. False if that would change a value.
VIZLET_EXPORT bool GiveCommonType(std::vector<UnknownArrayHandle>& arrays);

/// Adds the parts' fields to `joined`, which has its mesh already.
VIZLET_EXPORT void JoinFields(std::span<const DataSet> parts, const AppendOptions& options,
                              const JoinArrays& join, DataSet& joined);

}  // namespace detail
}  // namespace vizlet::cont
