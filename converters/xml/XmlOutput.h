#pragma once

#include "converters/text/OutputFile.h"

namespace vizlet::converters::detail {

/// One of VTK's XML files as it is written: the elements, and then the bytes of their arrays.
class XmlOutput {
public:
  /// Starts the root element. Without `binary`, arrays are text within their elements.
  XmlOutput(const std::string& path, std::string_view type, FileOutput& output,
            std::optional<plugin::Compression> binary = {}, std::string_view version = "1.0");

  /// Writes one line, indented.
  template <typename... Arguments>
  void Line(std::size_t depth, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    file_.Write(std::string(2 * depth, ' ') + fmt::vformat(format, fmt::make_format_args(arguments...)) +
                '\n');
  }

  /// The attributes that declare a field.
  std::string Declare(const Field& field);
  /// The attributes that give a block its number, and its name if it has one.
  std::string NameBlock(std::size_t number, const std::string& name);

  /// Writes numbers that are no field, but for the first `skipped`.
  void WriteArray(std::size_t depth, std::string_view name, const UnknownArrayHandle& numbers,
                  Id skipped = 0);
  /// Writes an element such as `PointData`, which gives the fields their roles.
  void WriteFields(std::size_t depth, std::string_view element, std::span<const Field> fields);
  /// Writes fields of the whole data set, if there are any.
  void WriteFieldData(std::size_t depth, std::span<const Field> fields);

  /// Writes the arrays' bytes, ends the root element, and closes the file.
  void Finish();

private:
  /// An array whose bytes are yet to be written, and the place in the file that is kept for their offset.
  struct Promised {
    UnknownArrayHandle Owner;
    std::string_view Bytes;
    Id Slot;
  };

  void WriteElement(std::size_t depth, std::string_view tag, const std::string& attributes,
                    const UnknownArrayHandle& numbers, Id skipped, const std::string& units);
  void WriteField(std::size_t depth, const Field& field, const std::string& moreAttributes);
  void WriteBytes(std::string_view bytes);

  OutputFile file_;
  FileOutput& output_;
  std::optional<plugin::Compression> binary_;
  std::vector<Promised> promised_;
};

/// The fields that `isChosen` accepts, in their order.
std::vector<Field> SelectFields(const DataSet& data, const std::function<bool(const Field&)>& isChosen);

/// The attributes that name the field in each role, each after a blank.
std::string FormatRoles(std::span<const Field> fields);

/// The attributes of an image's origin, spacing and direction, each after a blank.
std::string FormatPlacement(const UniformGrid& grid);

/// The value of an attribute such as `WholeExtent`.
std::string FormatExtent(const std::array<int, 6>& bounds);

}  // namespace vizlet::converters::detail
