#pragma once

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// Reads a legacy file of any version. VTK's own reader allocates what a count claims, returns partial data,
/// misreads non-finite numbers, and is several times slower on text.
DataTree ReadLegacy(const InputFile& file);

/// Writes a legacy file. VTK's own writer rounds text, origins and spacings.
void WriteLegacy(const DataTree& tree, FileOutput& output);

/// The keyword under which a point or cell field has a role, and its components; 0 where they are given.
struct LegacyAttribute {
  const char* Keyword;
  FieldRole Role;
  IdComponent Components;
};
inline constexpr LegacyAttribute LegacyAttributes[] = {
    {"SCALARS", FieldRole::Scalars, 0},      {"VECTORS", FieldRole::Vectors, 3},
    {"NORMALS", FieldRole::Normals, 3},      {"TEXTURE_COORDINATES", FieldRole::TextureCoordinates, 0},
    {"TENSORS", FieldRole::Tensors, 9},      {"TENSORS6", FieldRole::Tensors, 6},
    {"GLOBAL_IDS", FieldRole::GlobalIds, 1}, {"PEDIGREE_IDS", FieldRole::PedigreeIds, 1},
    {"EDGE_FLAGS", FieldRole::EdgeFlags, 1}};

/// The name of each `VtkKind`, in order.
inline constexpr const char* LegacyKindNames[] = {"STRUCTURED_POINTS", "RECTILINEAR_GRID",  "STRUCTURED_GRID",
                                                  "POLYDATA",          "UNSTRUCTURED_GRID", "TABLE"};

/// The keywords of the four groups of polygonal cells.
inline constexpr const char* LegacyGroupKeywords[] = {"VERTICES", "LINES", "POLYGONS", "TRIANGLE_STRIPS"};

/// The name of each `ScalarType`, in order.
inline constexpr const char* LegacyTypeNames[] = {
    "signed_char",  "unsigned_char", "short", "unsigned_short", "int", "unsigned_int",
    "vtktypeint64", "vtktypeuint64", "float", "double",         "bit", "string"};

}  // namespace vizlet::converters::detail
