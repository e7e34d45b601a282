// Compresses and expands one block of an XML array. Any number of threads may do so at once.
#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// VTK's name for each `plugin::Compression`, in order.
inline constexpr std::string_view XmlCompressorNames[] = {"", "vtkZLibDataCompressor", "vtkLZ4DataCompressor",
                                                          "vtkLZMADataCompressor"};

/// The size of the blocks that are written. A reader of a few values expands a whole one.
inline constexpr std::size_t XmlBlockSize = std::size_t{64} << 10;

/// Appends to `packed` the compressed form of at most `XmlBlockSize` bytes, which depends on nothing else.
void PackBlock(plugin::Compression method, std::string_view bytes, std::string& packed);

/// Whether `packed` expands to exactly `size` bytes, with the right checksum.
bool UnpackBlock(plugin::Compression method, std::string_view packed, char* to, std::size_t size);

/// More than any stream of a method expands to, for each of its bytes.
Id GetMostExpansion(plugin::Compression method);

}  // namespace vizlet::converters::detail
