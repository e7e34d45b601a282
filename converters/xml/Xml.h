#pragma once

#include "converters/VtkKind.h"
#include "converters/xml/Document.h"

namespace vizlet::converters::detail {

/// The root's type and the extension for each `VtkKind`, in order. A partitioned file has a P before each.
inline constexpr const char* XmlKindNames[] = {"ImageData", "RectilinearGrid",  "StructuredGrid",
                                               "PolyData",  "UnstructuredGrid", "Table"};
inline constexpr const char* XmlExtensions[] = {"vti", "vtr", "vts", "vtp", "vtu", "vtt"};

/// The kind with this root type, if there is one.
std::optional<VtkKind> FindXmlKind(std::string_view type);

/// The times of a file: its TimeValues, or the one in its field data.
std::vector<Float64> GetXmlTimes(const XmlDocument& document);

/// The extent in an attribute.
cont::GridExtent GetXmlExtent(const XmlElement& element, std::string_view attribute);

/// Takes the origin, spacing and direction that an element gives.
void ReadXmlPlacement(const XmlElement& element, UniformGrid& grid);

/// Tells the fields that `parent` lists in its `prefix` + PointData and the like; any field if it has no
/// list.
std::function<bool(const Field&)> FindDeclared(const XmlElement& parent, const std::string& prefix);

/// Reads a file that holds one data set, in any number of pieces. VTK's own readers allocate what counts and
/// compression headers claim, misread non-finite text, forget the pieces, and in 9.1 drop the faces of 2.3.
/// The result is an empty slot if the request's share is nothing. `hasChosen` is that of `AskOfPieces`.
DataTree ReadXmlDataSet(const XmlDocument& document, VtkKind kind, std::size_t step,
                        const DataRequest& request, bool hasChosen);

/// `FileReader::MeasureVolume` for such a file.
std::optional<plugin::VolumeSize> MeasureXmlVolume(const XmlDocument& document, VtkKind kind,
                                                   std::size_t step, const DataRequest& request);

/// The fields of such a file, at all its steps. None if some get their names only as they are read.
std::vector<Field> ListXmlFields(const XmlDocument& document);

/// Writes a data set to `path`, as `kind`. Its recorded pieces stay pieces.
void WriteXmlDataSet(const DataSet& data, VtkKind kind, const std::string& path, FileOutput& output);

}  // namespace vizlet::converters::detail
