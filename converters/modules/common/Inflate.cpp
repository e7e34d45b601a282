// libdeflate is the faster library, but only zlib can stop before the end of a stream.
#include "converters/modules/common/Inflate.h"

#include <algorithm>
#include <cstring>

#include <libdeflate.h>
#include <zlib.h>

namespace vizlet::converters::detail {
namespace {

/// One of the two numbers that end a gzip file, `back` bytes before its end.
UInt32 ReadGzipTrailer(std::string_view gzip, std::size_t back) {
  UInt32 number = 0;
  for (std::size_t i = 0; i < 4 && gzip.size() >= back; ++i)
    number |= UInt32{static_cast<UInt8>(gzip[gzip.size() - back + i])} << (8 * i);
  return number;
}

[[noreturn]] void FailToInflate() { Fail("its compressed data is cut short or damaged"); }

}  // namespace

std::optional<std::size_t> InflateInto(std::string_view compressed, std::span<char> to) {
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  const auto inflatePart = IsGzip(compressed) ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
  std::size_t size = 0;
  do {
    std::size_t taken = 0;
    std::size_t given = 0;
    const libdeflate_result result = inflatePart(inflater.get(), compressed.data(), compressed.size(),
                                                 to.data() + size, to.size() - size, &taken, &given);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return {};
    if (result != LIBDEFLATE_SUCCESS) FailToInflate();
    compressed.remove_prefix(taken);
    size += given;
  } while (IsGzip(compressed));
  return size;
}

std::string Inflate(std::string_view compressed) {
  // The stated length is only that of the last member, and is any number in a file that is cut.
  const std::size_t stated = IsGzip(compressed) ? ReadGzipTrailer(compressed, 4) : 0;
  const bool isLikely = stated > compressed.size() / 2 && stated < 32 * compressed.size();
  for (std::size_t room = isLikely ? stated : 4 * compressed.size() + 1;; room *= 2) {
    std::string bytes(room, '\0');
    if (const std::optional<std::size_t> size = InflateInto(compressed, bytes)) {
      bytes.resize(*size);
      return bytes;
    }
    if (room > compressed.size() * AsSize(MostInflation)) FailToInflate();
  }
}

std::string InflateStart(const std::string& path, std::size_t count) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  if (!file) Fail("{}", std::strerror(errno));
  std::string bytes(count, '\0');
  bytes.resize(gzfread(bytes.data(), 1, count, file.get()));
  int error = Z_OK;
  gzerror(file.get(), &error);
  if (error != Z_OK) FailToInflate();
  return bytes;
}

bool EndsWithChecksumOf(std::string_view gzip, std::initializer_list<std::string_view> parts) {
  UInt32 sum = 0;
  std::size_t size = 0;
  for (const std::string_view part : parts) {
    sum = libdeflate_crc32(sum, part.data(), part.size());
    size += part.size();
  }
  return ReadGzipTrailer(gzip, 8) == sum && ReadGzipTrailer(gzip, 4) == static_cast<UInt32>(size);
}

}  // namespace vizlet::converters::detail
