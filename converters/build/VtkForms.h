// How data is laid out in VTK's objects and files. None of it needs VTK itself.
#pragma once

#include <array>

#include "converters/VtkKind.h"
#include "converters/build/Cells.h"

namespace vizlet::converters::detail {

/// Throws `ErrorBadType` unless `kind` can hold the data. Any kind of grid holds data without points.
VIZLET_EXPORT void CheckFitsKind(const DataSet& data, VtkKind kind);

/// The shape of data that fits `kind`, which is a kind of grid.
struct VIZLET_EXPORT VtkGrid {
  VtkGrid(const DataSet& data, VtkKind kind);

  std::array<int, 6> Extent{};
  /// Of an image.
  UniformGrid Placement;
  /// Of a rectilinear grid.
  std::vector<UnknownArrayHandle> Axes;
};

/// The same lists, with offsets and items of one type, as VTK needs them.
VIZLET_EXPORT Lists WithOneWidth(const Lists& lists);

/// A table's rows are as many as its first field has values; fields of other lengths are its field data.
VIZLET_EXPORT bool IsColumn(const Field& field, const DataSet& table);

/// Whether VTK lets a field of this type have this role.
VIZLET_EXPORT bool VtkAllowsRole(const Field& field, FieldRole role);

}  // namespace vizlet::converters::detail
