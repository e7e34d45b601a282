// What the readers of Exodus II and CGNS share, whose files are databases that a library opens.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// Throws unless a file is as long as its header says.
void CheckLength(std::string_view bytes, UInt64 needed);

/// The same for an HDF5 file, of which its library would only say that it cannot be opened. False for any
/// other file.
bool CheckHdf5Length(std::string_view bytes);

/// The most bytes that an array of this file can have once it is inflated.
constexpr Id GetMostArrayBytes(Id fileBytes, bool isHdf5) { return isHdf5 ? fileBytes * 1032 : fileBytes; }

/// A name as these files pad it, without the padding.
std::string TrimName(std::string_view padded);

/// The times of a file's steps if they rise, and otherwise the steps' numbers from 1: modes may share a
/// frequency, and a restart may go back, but no step should be lost.
std::vector<Float64> MakeRising(std::vector<Float64> times);

/// The field that holds a step's own time where `MakeRising` has replaced it.
Field MakeFileTimeField(Float64 time);

}  // namespace vizlet::converters::detail
