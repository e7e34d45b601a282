#pragma once

#include "converters/xml/Document.h"

namespace vizlet::converters::detail {

/// Consecutive values of an array.
struct Stretch {
  Id First;
  Id Count;
};

/// Reads the arrays of one time step of a document. Each checks the values that the file really holds
/// against `count` before it allocates; without a count, it takes as many as there are.
struct XmlArrays {
  const XmlDocument& Document;
  std::size_t Step = 0;
  /// How many values an array may have beyond its count. They are left unread.
  Id MostSpare = MostItems;
  /// Which fields are read.
  DataRequest Request = {};

  /// The arrays among an element's children that belong to the step. `parent` may be null.
  std::vector<const XmlElement*> List(const XmlElement* parent) const;
  /// The one of that name, or null.
  const XmlElement* Find(const XmlElement* parent, std::string_view name) const;

  /// An array with its own type and components, or a stretch of it that is not empty.
  UnknownArrayHandle Read(const XmlElement& array, std::optional<Id> count,
                          const std::optional<Stretch>& wanted = {}) const;

  /// The array `name` of `parent` as `UInt8`, `Int32` or `Int64`, after `zeros` zeros. One without values
  /// may be missing.
  UnknownArrayHandle ReadIntegers(const XmlElement* parent, std::string_view name, ScalarType type,
                                  std::optional<Id> count, Id zeros = 0) const;

  /// Points or an axis, which have no place for units.
  UnknownArrayHandle ReadPlaces(const XmlElement& array, Id count,
                                const std::optional<Stretch>& wanted) const;

  /// Each array of `parent` as a field without values, with the roles that `parent` gives it.
  std::vector<Field> ListFields(const XmlElement* parent, Association association) const;

  /// Adds those of them that are wanted, with their values.
  void ReadFields(const XmlElement* parent, Association association, std::optional<Id> count, DataSet& data,
                  const std::optional<Stretch>& wanted = {}) const;
};

/// The units that an array's information key gives, or an attribute such as `units`. Other keys are left
/// unread.
std::string ReadXmlUnits(const XmlElement& array);

}  // namespace vizlet::converters::detail
