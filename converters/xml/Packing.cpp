// zlib's format is written by ISA-L and read by libdeflate, each the faster one in its direction. zlib itself
// writes the few blocks that ISA-L would leave much larger.
#include "converters/xml/Packing.h"

#include <memory>
#include <utility>

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lzma.h>
#include <zlib.h>

namespace vizlet::converters::detail {
namespace {

/// The memory that a thread compresses in.
struct PackingRoom {
  isal_zstream Stream;
  UInt8 Tables[ISAL_DEF_LVL1_DEFAULT];
  /// No method expands a block so much.
  UInt8 Packed[2 * XmlBlockSize];
};

/// Each of these gives the size of what it has put in `room.Packed`, or 0 if it failed.
std::size_t PackWithIsal(std::string_view bytes, PackingRoom& room) {
  isal_zstream& stream = room.Stream;
  isal_deflate_init(&stream);
  stream.level = 1;
  stream.level_buf = room.Tables;
  stream.level_buf_size = sizeof(room.Tables);
  stream.gzip_flag = IGZIP_ZLIB;
  stream.next_in = reinterpret_cast<UInt8*>(const_cast<char*>(bytes.data()));
  stream.next_out = room.Packed;
  stream.avail_out = sizeof(room.Packed);
  // When ISA-L's main loop starts a stream, its output depends on the stream's address. A lead that is
  // flushed apart is too short for that loop, and long enough to start the stream. One of 1 or 64 bytes is
  // not.
  constexpr UInt32 lead = 8;
  auto left = static_cast<UInt32>(bytes.size());
  if (left > lead) {
    stream.avail_in = lead;
    stream.flush = SYNC_FLUSH;
    isal_deflate(&stream);
    left -= lead - stream.avail_in;
  }
  stream.avail_in = left;
  stream.flush = NO_FLUSH;
  stream.end_of_stream = 1;
  return isal_deflate(&stream) == COMP_OK && stream.internal_state.state == ZSTATE_END ? stream.total_out : 0;
}

/// Whether most 32-bit numbers differ from the one before in just one byte, as offsets and ids do. ISA-L
/// finds no repeats of three bytes, and so makes twice as much of those as zlib.
bool CountsUp(std::string_view bytes) {
  constexpr std::size_t sampleStep = std::size_t{4} * 61;
  Id lead = 0;
  for (std::size_t at = 0; at + 8 <= bytes.size(); at += sampleStep) {
    int changed = 0;
    for (std::size_t i = at; i < at + 4; ++i) changed += bytes[i] != bytes[i + 4] ? 1 : 0;
    lead += changed == 1 ? 1 : -1;
  }
  return lead > 0;
}

std::size_t PackZlib(std::string_view bytes, PackingRoom& room) {
  const std::size_t size = PackWithIsal(bytes, room);
  if (size < bytes.size() * 2 / 5 || !CountsUp(bytes)) return size;
  uLongf made = sizeof(room.Packed);
  return compress2(room.Packed, &made, reinterpret_cast<const UInt8*>(bytes.data()), bytes.size(), 1) == Z_OK
             ? made
             : 0;
}

std::size_t PackLz4(std::string_view bytes, PackingRoom& room) {
  return AsSize(LZ4_compress_default(bytes.data(), reinterpret_cast<char*>(room.Packed),
                                     static_cast<int>(bytes.size()), sizeof(room.Packed)));
}

std::size_t PackLzma(std::string_view bytes, PackingRoom& room) {
  lzma_options_lzma options{};
  lzma_lzma_preset(&options, 5);
  // The preset's own dictionary would take 94 MiB on each thread.
  options.dict_size = XmlBlockSize;
  lzma_filter filters[] = {{LZMA_FILTER_LZMA2, &options}, {LZMA_VLI_UNKNOWN, nullptr}};
  std::size_t size = 0;
  return lzma_stream_buffer_encode(filters, LZMA_CHECK_CRC32, nullptr,
                                   reinterpret_cast<const UInt8*>(bytes.data()), bytes.size(), room.Packed,
                                   &size, sizeof(room.Packed)) == LZMA_OK
             ? size
             : 0;
}

}  // namespace

void PackBlock(plugin::Compression method, std::string_view bytes, std::string& packed) {
  thread_local const auto room = std::make_unique<PackingRoom>();
  const auto pack = method == plugin::Compression::Zlib  ? PackZlib
                    : method == plugin::Compression::Lz4 ? PackLz4
                                                         : PackLzma;
  const std::size_t size = pack(bytes, *room);
  if (size == 0) Fail("a block of {} bytes could not be compressed", bytes.size());
  packed.append(reinterpret_cast<const char*>(room->Packed), size);
}

bool UnpackBlock(plugin::Compression method, std::string_view packed, char* to, std::size_t size) {
  if (method == plugin::Compression::Zlib) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> tables(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!tables) throw std::bad_alloc();
    return libdeflate_zlib_decompress(tables.get(), packed.data(), packed.size(), to, size, nullptr) ==
           LIBDEFLATE_SUCCESS;
  }
  if (method == plugin::Compression::Lz4) {
    return std::in_range<int>(packed.size()) && std::in_range<int>(size) &&
           std::cmp_equal(LZ4_decompress_safe(packed.data(), to, static_cast<int>(packed.size()),
                                              static_cast<int>(size)),
                          size);
  }
  // The highest preset needs 65 MiB.
  std::uint64_t mostMemory = std::uint64_t{128} << 20;
  std::size_t used = 0;
  std::size_t made = 0;
  return lzma_stream_buffer_decode(&mostMemory, 0, nullptr, reinterpret_cast<const UInt8*>(packed.data()),
                                   &used, packed.size(), reinterpret_cast<UInt8*>(to), &made,
                                   size) == LZMA_OK &&
         made == size;
}

Id GetMostExpansion(plugin::Compression method) {
  return method == plugin::Compression::Lz4 ? 256 : method == plugin::Compression::Zlib ? 1040 : 8192;
}

}  // namespace vizlet::converters::detail
