#pragma once

#include <string>

#include <vizlet/core/Types.h>

namespace vizlet {

/// The bits of a cell's ghost flags. Filters leave out a cell that is a `Ghost` or `Blanked`.
class CellClassification {
public:
  enum : UInt8 { Normal = 0, Ghost = 1, Invalid = 2, Blanked = 8 };

  VIZLET_EXEC constexpr CellClassification(UInt8 flags = Normal) : flags_(flags) {}
  VIZLET_EXEC constexpr operator UInt8() const { return flags_; }

private:
  UInt8 flags_;
};

namespace cont {
/// The name of the field that holds them: `vtkGhostType`.
VIZLET_EXPORT const std::string& GetGlobalGhostCellFieldName();
}  // namespace cont

}  // namespace vizlet
