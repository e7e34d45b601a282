#pragma once

#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {

/// Opens the XML file at `path`, whatever its type. The files that a set names are read through `registry`.
plugin::FileReader OpenXml(const plugin::Registry& registry, const std::string& path,
                           const plugin::Settings& options, InputFile file);

/// Whether the ranks' shares can each be written as they are, as pieces of this kind. Like the rest of this
/// file it is a collective, which takes shares.
bool ArePiecesOfKind(const DataTree& tree, VtkKind kind);

/// Writes a partitioned file with a part for each piece. A grid, or a rank's slab, is one piece.
void WritePartitioned(const DataSet& data, VtkKind kind, FileOutput& output);

/// Writes a .vtm with a part for each leaf, which the first rank that has a share of it writes.
void WriteBlocks(const DataTree& tree, FileOutput& output);

/// Writes a .pvd with a part for each step.
void WriteCollection(const TimeSeries& series, FileOutput& output);

}  // namespace vizlet::converters::detail
