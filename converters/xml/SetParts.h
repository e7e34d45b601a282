// What the writers of sets share.
#pragma once

#include "converters/xml/Xml.h"
#include "converters/xml/XmlOutput.h"

namespace vizlet::converters::detail {

/// Writes a data set as a new part of the output.
FileOutput::Part WritePart(const DataSet& data, VtkKind kind, FileOutput& output);

/// A group as it is, or a group of one leaf, which has the leaf's time.
DataTree AsGroup(const DataTree& tree);

/// Reports the fields of a group that is not the root. VTK refuses a file with anything but blocks in a
/// block.
void LoseInnerFields(const DataTree& group, FileOutput& output);

}  // namespace vizlet::converters::detail
