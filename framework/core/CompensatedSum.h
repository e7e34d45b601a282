#pragma once

#include <vizlet/core/Math.h>

namespace vizlet {

/// A sum that keeps what each addition rounds away, and so is as good as one in twice the precision.
struct CompensatedSum {
  Float64 Rounded = 0;
  Float64 Lost = 0;

  VIZLET_EXEC void Add(Float64 term) {
    const Float64 total = Rounded + term;
    const Float64 taken = total - Rounded;
    Lost += (Rounded - (total - taken)) + (term - taken);
    Rounded = total;
  }
  VIZLET_EXEC void Add(const CompensatedSum& other) {
    Add(other.Rounded);
    Lost += other.Lost;
  }
  VIZLET_EXEC Float64 Get() const { return IsFinite(Rounded) ? Rounded + Lost : Rounded; }
};

}  // namespace vizlet
