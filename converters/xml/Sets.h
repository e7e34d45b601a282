#pragma once

#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {

/// Opens the XML file at `path`, whatever its type. The files that a set names are read through `registry`.
TimeSeries OpenXml(const plugin::Registry& registry, const std::string& path, InputFile file);

/// Writes a partitioned file with a part for each piece. A grid is one piece.
void WritePartitioned(const DataSet& data, VtkKind kind, FileOutput& output);

/// Writes a .vtm with a part for each leaf.
void WriteBlocks(const DataTree& tree, FileOutput& output);

/// Writes a .pvd with a part for each step.
void WriteCollection(const TimeSeries& series, FileOutput& output);

}  // namespace vizlet::converters::detail
