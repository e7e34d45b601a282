#pragma once

#include <vizlet/cont/array/UnknownArrayHandle.h>

namespace vizlet::cont {

/// The side on which a value lies when it equals the level.
enum class Tie { Above, Below };

/// Which side of a level each value lies on, as one bit: a mesh's worth fits in the cache, and a word
/// answers for 64 points at once.
struct Sides {
  /// Bit `i % 64` of word `i / 64` of a row is set where value `i` is above. Each row starts a new word,
  /// and the bits past its end are clear, as is that of a NaN.
  ArrayHandle<UInt64> Words;
  Id WordsPerRow = 0;
  /// The level as it was compared: rounded to single precision for single-precision values.
  Float64 Level = 0;
  /// Whether any value is a NaN or equals the level. Most data has neither, and can take a shorter way.
  bool HasNanOrTie = false;
};

/// Compares an array of one component with `level`, exactly, in rows of `rowLength` values.
VIZLET_EXPORT Sides Classify(const UnknownArrayHandle& values, Float64 level, Id rowLength,
                             Tie tie = Tie::Above);

class CellSet;

/// The same for a value at each point of a grid, in the rows of its first axis. The grid remembers the range
/// of each word's values, so that a later call with them reads only those near its level.
VIZLET_EXPORT Sides Classify(const UnknownArrayHandle& values, Float64 level, const CellSet& grid,
                             Tie tie = Tie::Above);

}  // namespace vizlet::cont
