#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "converters/Files.h"
#include "converters/Vtk.h"

namespace vizlet::testing {

/// The built-in formats.
plugin::Registry& GetFormats();

/// A folder that is removed with this object.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string operator/(const std::string& name) const { return path_ / name; }
  /// Makes a file, and returns its path.
  std::string Put(const std::string& name, std::string_view bytes) const;
  std::string Get(const std::string& name) const;
  /// The relative names of all that is in it, in order.
  std::vector<std::string> List() const;

private:
  std::filesystem::path path_;
};

/// A small data set with fields of every type, whose values are any bits and whose names are hard to quote.
/// An unstructured grid has cells of any type.
cont::DataSet MakeRandomDataSet(converters::VtkKind kind, unsigned seed);

/// Triangles that use each of their points, in the order in which they first come.
cont::DataSet MakeRandomTriangles(unsigned seed);

/// All that a data set holds, as text that is equal where their bits are.
std::string Dump(const cont::DataSet& data);
std::string Dump(const cont::DataTree& tree);

}  // namespace vizlet::testing
