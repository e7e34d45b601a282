#pragma once

#include "converters/build/Values.h"
#include "converters/xml/Document.h"

namespace vizlet::converters::detail {

/// The bytes of one array: raw or in base64, whole or in compressed blocks.
class XmlBinaryArray {
public:
  /// Reads the sizes at the start of `encoded`, and throws unless the rest could hold what they claim.
  XmlBinaryArray(const XmlDocument& document, std::string_view encoded, bool isBase64);

  Id GetSize() const { return size_; }

  /// Makes `bytes` bytes from `first` on all that there is to read, without unpacking the others.
  void Narrow(Id first, Id bytes);

  /// Reads the first `count` numbers as `type`. It can be called once.
  void Read(ScalarType stored, char* to, ScalarType type, Id count);

private:
  Id GetRoom() const;
  /// The next bytes, valid until the next call.
  std::string_view Take(Id bytes);
  std::vector<Id> TakeSizes(Id count);
  void ReadBlockSizes();
  Id GetBlockSize(Id block) const { return std::min(blockSize_, size_ - block * blockSize_); }
  void ReadBlocks(Stored stored, char* to, ScalarType type);

  const XmlDocument& document_;
  std::string_view rest_;
  bool isBase64_;
  /// What base64 has given, of which `taken_` bytes were handed out.
  std::string decoded_;
  std::size_t taken_ = 0;

  Id size_ = 0;
  Id blockSize_ = 0;
  /// The bytes of the first block that are not wanted.
  Id lead_ = 0;
  /// Where each compressed block starts, and the last one ends.
  std::vector<Id> blockStarts_ = {0};
};

}  // namespace vizlet::converters::detail
