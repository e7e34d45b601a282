#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The text with `%XX` for each byte that XML cannot hold: control characters, and what is not UTF-8.
VIZLET_EXPORT std::string ReplaceUnfitForXml(std::string_view text);

/// The same, escaped to stand between an attribute's quotes.
VIZLET_EXPORT std::string EscapeXml(std::string_view text);

/// `EscapeXml` for a user's name, which reports a name that it had to change.
VIZLET_EXPORT std::string EscapeXmlName(const std::string& name, FileOutput& output);

/// A field's strings without the zeros that would end them early, which are reported.
VIZLET_EXPORT std::vector<std::string> WithoutZeros(const Field& field, FileOutput& output);

/// XML's name for a type, such as "Float32".
VIZLET_EXPORT std::string_view GetXmlName(ScalarType type);

/// XML's name for each `FieldRole`, in order.
inline constexpr const char* XmlRoleNames[] = {"Scalars",
                                               "Vectors",
                                               "Normals",
                                               "TCoords",
                                               "Tensors",
                                               "GlobalIds",
                                               "PedigreeIds",
                                               "EdgeFlag",
                                               "Tangents",
                                               "RationalWeights",
                                               "HigherOrderDegrees",
                                               "ProcessIds"};

}  // namespace vizlet::converters::detail
