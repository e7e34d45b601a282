#pragma once

#include <bit>
#include <optional>
#include <vector>

#include "converters/text/InputFile.h"

namespace vizlet::converters::detail {

/// An element. Its accessors throw with the element's name when something that is needed is not there.
struct VIZLET_EXPORT XmlElement {
  std::string Name;
  std::vector<std::pair<std::string, std::string>> Attributes;
  std::vector<XmlElement> Children;
  /// The stretches of the file between its children and comments, where they are not blank.
  std::vector<std::string_view> Text;
  /// That of an `<InformationKey>`, or of any element from `ParseXml`, with its entities replaced.
  std::string Value;

  /// Null if there is none.
  const std::string* Find(std::string_view attribute) const;
  const XmlElement* FindChild(std::string_view name) const;

  const XmlElement& GetChild(std::string_view name) const;
  /// Empty if there is none.
  std::string Get(std::string_view attribute) const;
  /// An attribute that is a count up to `most`. Without `absent`, it must be there.
  Id GetCount(std::string_view attribute, std::optional<Id> absent = {}, Id most = MostItems) const;
  /// The numbers of an attribute, which must be `count` unless that is 0. None if it is absent.
  std::vector<Float64> GetNumbers(std::string_view attribute, std::size_t count = 0) const;
};

/// The root of an XML file that is not one of VTK's. It may declare entities, but none in other files. The
/// elements have no `Text`, and outlive `file`. Bytes that are not UTF-8 are taken as Latin-1.
VIZLET_EXPORT XmlElement ParseXml(const InputFile& file);

/// One of VTK's XML files, parsed up to its appended data. The arrays stay in the file.
struct XmlDocument {
  explicit XmlDocument(InputFile file);

  InputFile File;
  XmlElement Root;
  /// The root's type, such as "UnstructuredGrid", which is also the name of its main child.
  std::string Type;
  Float64 Version = 0;

  std::endian Order = std::endian::little;
  /// The type of the sizes that lead binary arrays.
  ScalarType HeaderType = ScalarType::UInt32;
  plugin::Compression Compression = plugin::Compression::None;
  std::string_view Appended;
  bool IsAppendedBase64 = false;

  /// The appended data from an offset on. Text in base64 ends where the next array's starts.
  std::string_view GetAppendedText(std::size_t offset) const;
  /// The appended data from where an array starts to where the next does. Empty for an array without an
  /// offset.
  std::string_view GetAppendedBytes(const XmlElement& array) const;

private:
  std::string_view GetUpToNextArray(std::size_t offset) const;

  /// Of all appended arrays, in rising order.
  std::vector<std::size_t> offsets_;
};

}  // namespace vizlet::converters::detail
