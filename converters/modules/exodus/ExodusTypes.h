#pragma once

#include "converters/modules/common/MeshParts.h"

namespace vizlet::converters::detail {

/// The cell and the sides of the elements of one block.
struct ExodusType {
  ElementKind Cell;

  struct Side {
    ElementKind Cell;
    std::vector<UInt8> Nodes;
    /// Whether it is the front or the back of a shell.
    bool IsWholeElement = false;
  };
  std::vector<Side> Sides;
};

/// Whether elements of this name have a volume.
bool IsExodusSolid(const std::string& name);

/// The type called `name`, such as `HEX8` or `shell`, in a space of `dimension`. Its cell may have fewer than
/// `nodes`, if VTK has no place for those inside a face or the element. Throws for an unknown one.
ExodusType FindExodusType(const std::string& name, Id nodes, Id dimension);

}  // namespace vizlet::converters::detail
