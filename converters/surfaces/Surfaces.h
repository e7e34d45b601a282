#pragma once

#include "converters/build/Fit.h"
#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// Reads STL, and merges equal points. VTK's own reader takes a cut binary file for a whole one.
DataTree ReadStl(const InputFile& file);

/// Reads PLY with every property. VTK's own reader crashes on a cut file, rounds doubles, and drops the
/// properties that it has no name for.
DataTree ReadPly(const InputFile& file);

/// Reads OBJ. VTK's own reader looks indices up unchecked, rounds the points, and drops colours and names.
DataTree ReadObj(const InputFile& file);

/// Each writes what a tree shows from outside. VTK's own writers follow the locale, or miss a full disk.
void WriteStl(const plugin::Registry& registry, const DataTree& tree, FileOutput& output);
void WritePly(const plugin::Registry& registry, const DataTree& tree, FileOutput& output);
void WriteObj(const plugin::Registry& registry, const DataTree& tree, FileOutput& output);

/// The cells that a surface format holds. Each holds those of the one before. PLY's polygons have 255 corners
/// at most, since readers count them in a byte.
enum class SurfaceCells { Triangles, ShortPolygons, LinesAndVertices };

/// A tree as one mesh of such cells, without ghost cells or their flags. It has the fields of its points and
/// cells only.
DataSet FitInSurface(const plugin::Registry& registry, const DataTree& tree, SurfaceCells cells,
                     FileOutput& output, BlocksAs blocks = BlocksAs::OneMesh);

/// The point field that a format keeps for a role, under a fixed `name`; null if there is none. It has
/// `components` real numbers to a point.
const Field* FindSurfaceField(const DataSet& data, FieldRole role, IdComponent components,
                              const std::string& name, FileOutput& output);

/// The field that a format keeps as colours: one named `RGB` or `RGBA`, of bytes or reals, or else active
/// scalars of three or four bytes. Null if there is none.
const Field* FindColours(const DataSet& data, Association association, FileOutput& output);

}  // namespace vizlet::converters::detail
