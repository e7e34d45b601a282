// In a series, spares the reading of arrays whose stored bytes are those of the step before.
#pragma once

#include "converters/xml/Arrays.h"

namespace vizlet::converters::detail {

/// The document in `file`, which was opened at `path`. A volume is opened for each of its slabs, and would be
/// parsed as often, with all the arrays that are not appended.
std::shared_ptr<const XmlDocument> ParseUnlessUnchanged(const std::string& path, InputFile file);

/// What `read` makes of the arrays in those children of `piece` that hold its cells.
DataSet ReadCellsUnlessUnchanged(const XmlArrays& arrays, const XmlElement& piece,
                                 const std::function<DataSet()>& read);

/// `XmlArrays::Read` for coordinates, where it `isOfMesh`, or for a field.
UnknownArrayHandle ReadUnlessUnchanged(const XmlArrays& arrays, const XmlElement& array,
                                       std::optional<Id> count, const std::optional<Stretch>& wanted,
                                       bool isOfMesh);

}  // namespace vizlet::converters::detail
