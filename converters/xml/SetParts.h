#pragma once

#include "converters/text/OutputFile.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {

/// The file that lists the parts of a set. VTK's writers for these cannot be told where the parts go.
class IndexFile : public OutputFile {
public:
  IndexFile(const std::string& path, std::string_view type, FileOutput& output);

  /// Writes one line, indented.
  template <typename... Arguments>
  void Line(std::size_t depth, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    Write(std::string(2 * depth, ' ') + fmt::vformat(format, fmt::make_format_args(arguments...)) + '\n');
  }

  /// The attributes that declare a field.
  std::string Declare(const Field& field);
  /// The attributes that give a block its number, and its name if it has one.
  std::string NameBlock(std::size_t number, const std::string& name);

  void WriteFieldData(std::size_t depth, std::span<const Field> fields);

  /// Ends the root element, and closes the file.
  void Finish();

private:
  FileOutput& output_;
};

/// Writes a data set as a new part of the output.
FileOutput::Part WritePart(const DataSet& data, VtkKind kind, FileOutput& output);

/// A group as it is, or a group of one leaf, which has the leaf's time.
DataTree AsGroup(const DataTree& tree);

/// Reports the fields of a group that is not the root. VTK refuses a file with anything but blocks in a
/// block.
void LoseInnerFields(const DataTree& group, FileOutput& output);

}  // namespace vizlet::converters::detail
