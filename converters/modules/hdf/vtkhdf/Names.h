// The names that the reader and the writer share.
#pragma once

#include <array>

#include "converters/text/XmlText.h"

namespace vizlet::converters::detail::vtkhdf {

/// The `Type` of each `VtkKind`.
inline constexpr std::array KindNames{"ImageData", "RectilinearGrid",  "StructuredGrid",
                                      "PolyData",  "UnstructuredGrid", "Table"};
/// The group of each `PolygonalGroup`.
inline constexpr std::array PolygonalNames{"Vertices", "Lines", "Polygons", "Strips"};
inline constexpr std::array AxisNames{"XCoordinates", "YCoordinates", "ZCoordinates"};

/// The groups of fields.
enum Place : std::size_t { PointData, CellData, RowData, FieldData };
inline constexpr std::array Places{PointData, CellData, RowData, FieldData};
inline constexpr std::array PlaceNames{"PointData", "CellData", "RowData", "FieldData"};

constexpr Association GetAssociation(Place place) {
  return place == PointData  ? Association::Points
         : place == CellData ? Association::Cells
                             : Association::WholeDataSet;
}

/// The arrays of some lists of ids: the counts of lists and of ids in each partition, the offsets, the ids.
struct ListNames {
  const char* Count;
  const char* IdCount;
  const char* Offsets;
  const char* Ids;
};
inline constexpr ListNames CellPoints{"NumberOfCells", "NumberOfConnectivityIds", "Offsets", "Connectivity"};
inline constexpr ListNames FacePoints{"NumberOfFaces", "NumberOfFaceConnectivityIds", "FaceOffsets",
                                      "FaceConnectivity"};
inline constexpr ListNames CellFaces{"NumberOfCells", "NumberOfPolyhedronToFaceIds", "PolyhedronOffsets",
                                     "PolyhedronToFaces"};

/// Attributes for what the format has no place for. Other programs pass over them.
namespace own {
/// The name of a field or a block, where HDF5 could not take it as it is.
inline constexpr const char* Name = "VizletName";
inline constexpr const char* Units = "VizletUnits";
inline constexpr const char* ComponentNames = "VizletComponentNames";
inline constexpr const char* HasIdType = "VizletHasIdType";
/// A field's `ScalarType` at each step, or `Missing`, where that is not always the array's.
inline constexpr const char* Types = "VizletTypes";
inline constexpr Int8 Missing = -1;
/// A block's `Presence` at each step, where it is not always `Held`.
inline constexpr const char* Presences = "VizletPresence";
enum class Presence : Int8 { Absent, EmptySlot, Held };
/// A grid's own extent, and an image's origin, spacing and direction, where `GetStoredExtent` is another.
inline constexpr const char* Extent = "VizletExtent";
inline constexpr const char* Origin = "VizletOrigin";
inline constexpr const char* Spacing = "VizletSpacing";
inline constexpr const char* Direction = "VizletDirection";
/// The path of a group that is laid out like a block, and has the fields that VTK's reader would fail on.
inline constexpr const char* Aside = "VizletAside";
/// Where those groups are.
inline constexpr const char* AsideRoot = "Vizlet";
}  // namespace own

}  // namespace vizlet::converters::detail::vtkhdf
