#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/converters/Samples.h"

namespace vizlet::testing {

using converters::Compression;
using converters::LegacyVersion;
using converters::VtkKind;
using converters::WriteOptions;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The extension of each `VtkKind`, in order.
inline constexpr const char* KindExtensions[] = {"vti", "vtr", "vts", "vtp", "vtu", "vtt"};

/// A tetrahedron of volume 1 with the point field `p`, as legacy text and as XML.
inline const std::string LegacyTetrahedron =
    "# vtk DataFile Version 4.2\ntitle\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 double\n0 0 0\n3 0 0\n0 2 "
    "0\n0 0 1\n"
    "CELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\nPOINT_DATA 4\nSCALARS p float 1\nLOOKUP_TABLE default\n1.5 23 "
    "-4 0.25\n";
inline const std::string XmlTetrahedron = R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian"><UnstructuredGrid>
<Piece NumberOfPoints="4" NumberOfCells="1">
<PointData Scalars="p"><DataArray type="Float32" Name="p" format="ascii">1.5 23 -4 0.25</DataArray></PointData>
<Points><DataArray type="Float64" NumberOfComponents="3" format="ascii">0 0 0 3 0 0 0 2 0 0 0 1</DataArray></Points>
<Cells><DataArray type="Int64" Name="connectivity" format="ascii">0 1 2 3</DataArray>
<DataArray type="Int64" Name="offsets" format="ascii">4</DataArray>
<DataArray type="UInt8" Name="types" format="ascii">10</DataArray></Cells>
</Piece></UnstructuredGrid></VTKFile>
)";

/// The text with each `from`, of which there must be one, replaced.
inline std::string Replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

/// An array's components as doubles.
inline std::vector<Float64> NumbersOf(const cont::UnknownArrayHandle& array) {
  const auto numbers = array.ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
  return {numbers.ReadSpan().begin(), numbers.ReadSpan().end()};
}

/// The message of the `cont::Error` that `work` throws.
inline std::string ErrorOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const cont::Error& error) {
    return error.GetMessage();
  }
  return "nothing was thrown";
}

/// Tests with a folder of their own.
class FileTest : public ::testing::Test {
protected:
  cont::DataTree Read(const std::string& name) const {
    return converters::ReadFile(GetFormats(), Folder / name);
  }
  converters::Losses Write(const cont::DataTree& tree, const std::string& name,
                           const WriteOptions& options = {}) const {
    return converters::WriteFile(GetFormats(), tree, Folder / name, options);
  }
  /// The data set in a file of these bytes.
  cont::DataSet Parse(const std::string& name, std::string_view bytes) const {
    Folder.Put(name, bytes);
    return Read(name).GetLeaves().at(0);
  }
  /// Expects a file of these bytes to be refused, with its name and `cause`.
  void ExpectRefused(const std::string& name, std::string_view bytes, const std::string& cause) const {
    Folder.Put(name, bytes);
    EXPECT_THAT(ErrorOf([&] { Read(name); }), AllOf(HasSubstr(name), HasSubstr(cause)));
  }

  ScratchFolder Folder;
};

}  // namespace vizlet::testing
