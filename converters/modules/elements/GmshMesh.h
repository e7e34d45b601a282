#pragma once

#include "converters/modules/elements/ElementMesh.h"
#include "converters/modules/elements/GmshSections.h"
#include "converters/modules/elements/GmshTypes.h"

namespace vizlet::converters::detail {

/// The mesh of a Gmsh file, with what it takes to put results on it.
struct GmshMesh {
  /// In `Elements`, an element that only serves the partitioning, and is no cell.
  static constexpr Id LeftOut = -2;

  /// With the labels, and what is unread.
  DataTree Tree;
  /// These are kept only if the file has results.
  ElementMesh Mesh;
  GmshTypes Types;
  LongVector<UInt8> TypeOfCell;
  /// The cell of each element; only if there are results for elements.
  Numbering Elements;
};

/// Reads all sections but those of results. With `separates`, each cell of the tree has its own points.
GmshMesh ReadGmshMesh(const InputFile& file, const std::vector<GmshSection>& sections, bool separates);

}  // namespace vizlet::converters::detail
