#pragma once

#include <bit>
#include <vector>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// A new array of uninitialised numbers, with the memory through which a reader fills it.
struct VIZLET_EXPORT NewArray {
  NewArray(ScalarType type, Id count, Id components = 1);

  template <Arithmetic T>
  T* As() const {
    return reinterpret_cast<T*>(Bytes);
  }

  UnknownArrayHandle Array;
  char* Bytes;
};

/// The components of a basic array of numbers, valid while the array is.
VIZLET_EXPORT std::string_view GetBytes(const UnknownArrayHandle& array);

/// The same components, `components` to a value.
VIZLET_EXPORT UnknownArrayHandle Regroup(const UnknownArrayHandle& array, Id components);

/// The narrowest type for indices up to `largest`.
constexpr ScalarType IndexType(Id largest) {
  return cont::FitsNarrowIndices(largest) ? ScalarType::Int32 : ScalarType::Int64;
}

/// An array of `IndexType` as indices, and the reverse.
VIZLET_EXPORT ArrayHandleIndices AsIndices(const UnknownArrayHandle& array);
VIZLET_EXPORT UnknownArrayHandle AsArray(const ArrayHandleIndices& indices);

/// How numbers lie in a file.
struct Stored {
  ScalarType Type;
  std::endian Order = std::endian::native;
};

/// Copies `count` stored numbers to `to`, which may be `from` if the types are the same. The type can
/// change to `UInt8`, `Int32` or `Int64`; a number that does not fit is an error.
VIZLET_EXPORT void CopyNumbers(const char* from, Stored stored, char* to, ScalarType type, Id count);

/// `count` bits from bytes, and the reverse. The first bit is a byte's highest.
VIZLET_EXPORT UnknownArrayHandle UnpackBits(const char* bytes, Id count);
VIZLET_EXPORT std::vector<UInt8> PackBits(const UnknownArrayHandle& bits);

/// `Count` consecutive values of one source, and where they go.
struct Run {
  std::size_t Source;
  Id From;
  Id To;
  Id Count;
};

/// Adds the values from `from` on to the end of what `runs` make.
VIZLET_EXPORT void AppendRun(std::vector<Run>& runs, std::size_t source, Id from, Id count);

/// How many values such consecutive runs make.
inline Id CountValues(std::span<const Run> runs) {
  return runs.empty() ? 0 : runs.back().To + runs.back().Count;
}

/// An array of `count` values copied from sources of one type. Where runs overlap, the later one wins.
VIZLET_EXPORT UnknownArrayHandle Splice(std::span<const UnknownArrayHandle> sources,
                                        std::span<const Run> runs, Id count);

}  // namespace vizlet::converters::detail
