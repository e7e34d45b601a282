#include "cli/WriteFlags.h"

namespace vizlet::cli {

std::vector<Option> WithWriteFlags(std::vector<Option> options) {
  options.push_back({"--ascii", "Write numbers as text."});
  options.push_back({"--legacy-version", "The version of a legacy .vtk file.", {}, {"4.2", "5.1"}});
  options.push_back({"--compress", "How an XML file is compressed.", {}, {"none", "zlib", "lz4", "lzma"}});
  options.push_back({"--strict", "Fail if the format cannot keep everything."});
  return options;
}

plugin::WriteOptions GetWriteOptions(const Invocation& invocation) {
  using plugin::Compression;
  using plugin::LegacyVersion;
  plugin::WriteOptions options{.Ascii = invocation.Has("--ascii"), .Strict = invocation.Has("--strict")};
  if (invocation.Has("--legacy-version"))
    options.Version = invocation.Get("--legacy-version") == "4.2" ? LegacyVersion::V4_2 : LegacyVersion::V5_1;
  if (invocation.Has("--compress")) {
    const std::string name = invocation.Get("--compress");
    options.Compress = name == "zlib"   ? Compression::Zlib
                       : name == "lz4"  ? Compression::Lz4
                       : name == "lzma" ? Compression::Lzma
                                        : Compression::None;
  }
  return options;
}

}  // namespace vizlet::cli
