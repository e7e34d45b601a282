#include "converters/xml/BinaryArray.h"

#include <algorithm>
#include <utility>

#include <vizlet/cont/device/Memory.h>

#include "converters/text/Base64.h"
#include "converters/text/Numbers.h"
#include "converters/xml/Packing.h"

namespace vizlet::converters::detail {

using plugin::Compression;

XmlBinaryArray::XmlBinaryArray(const XmlDocument& document, std::string_view encoded, bool isBase64)
    : document_(document), rest_(encoded), isBase64_(isBase64) {
  if (encoded.empty()) return;
  if (document.Compression != Compression::None) {
    ReadBlockSizes();
    return;
  }
  size_ = TakeSizes(1)[0];
  if (size_ > GetRoom()) Fail("it claims {} bytes, but at most {} are left in the file", size_, GetRoom());
}

Id XmlBinaryArray::GetRoom() const {
  return isBase64_ ? std::ssize(rest_) / 4 * 3 + static_cast<Id>(decoded_.size() - taken_)
                   : std::ssize(rest_);
}

std::string_view XmlBinaryArray::Take(Id bytes) {
  if (bytes > GetRoom()) Fail("its data ends early");
  if (!isBase64_) return std::exchange(rest_, rest_.substr(AsSize(bytes))).substr(0, AsSize(bytes));
  decoded_.erase(0, std::exchange(taken_, AsSize(bytes)));
  const std::string_view text = std::exchange(rest_, DecodeBase64(rest_, taken_, decoded_));
  document_.File.Release(text.substr(0, text.size() - rest_.size()));
  return std::string_view(decoded_).substr(0, taken_);
}

std::vector<Id> XmlBinaryArray::TakeSizes(Id count) {
  const std::string_view bytes = Take(count * static_cast<Id>(cont::GetSize(document_.HeaderType)));
  std::vector<Id> sizes(AsSize(count));
  CopyNumbers(bytes.data(), {document_.HeaderType, document_.Order}, reinterpret_cast<char*>(sizes.data()),
              ScalarType::Int64, count);
  for (const Id size : sizes) {
    if (size > MostItems)
      Fail("its header claims a size of {}; header_type or byte_order may be wrong", size);
  }
  return sizes;
}

void XmlBinaryArray::ReadBlockSizes() {
  const std::vector<Id> header = TakeSizes(3);
  const Id blocks = header[0];
  blockSize_ = header[1];
  if (blocks > GetRoom() / 5)
    Fail("it claims {} compressed blocks, but at most {} bytes are left in the file", blocks, GetRoom());
  for (const Id packed : TakeSizes(blocks)) {
    const bool isShort = std::ssize(blockStarts_) == blocks && header[2] > 0;
    const Id size = isShort ? header[2] : blockSize_;
    blockStarts_.push_back(blockStarts_.back() + packed);
    if (blockStarts_.back() > GetRoom()) Fail("its compressed blocks reach beyond the end of its data");
    if (size > blockSize_ || size > packed * GetMostExpansion(document_.Compression))
      Fail("a compressed block of {} bytes claims to hold {}", packed, size);
    size_ += size;
  }
}

void XmlBinaryArray::Narrow(Id first, Id bytes) {
  Id skipped = first;
  const Id stored = document_.Compression == Compression::None ? size_ : blockStarts_.back();
  if (document_.Compression != Compression::None) {
    const Id begin = first / blockSize_;
    const Id end = (first + bytes + blockSize_ - 1) / blockSize_;
    blockStarts_ = {blockStarts_.begin() + begin, blockStarts_.begin() + end + 1};
    skipped = blockStarts_.front();
    size_ = std::min(size_, end * blockSize_) - begin * blockSize_;
    lead_ = first - begin * blockSize_;
  }
  // Text that is no longer than its bytes need has no blanks, so each byte's place in it is known.
  if (const Id ahead = static_cast<Id>(decoded_.size() - taken_);
      isBase64_ && skipped > ahead && std::ssize(TrimBlanks(rest_)) == (stored - ahead + 2) / 3 * 4) {
    rest_ = TrimBlanks(rest_).substr(AsSize((skipped - ahead) / 3 * 4));
    skipped = (skipped - ahead) % 3;
    taken_ = decoded_.size();
  }
  for (; skipped > 0; skipped -= Id{InputFile::Window}) Take(std::min(skipped, Id{InputFile::Window}));
}

void XmlBinaryArray::ReadBlocks(Stored stored, char* to, ScalarType type) {
  const auto fromSize = static_cast<Id>(cont::GetSize(stored.Type));
  const auto toSize = static_cast<Id>(cont::GetSize(type));
  const Id blocks = std::ssize(blockStarts_) - 1;
  for (Id first = 0, last = 0; first < blocks; first = last) {
    const Id start = blockStarts_[AsSize(first)];
    while (last < blocks && blockStarts_[AsSize(last)] - start < Id{InputFile::Window}) ++last;
    const std::string_view packed = Take(blockStarts_[AsSize(last)] - start);
    cont::ForEachTask(last - first, [&](Id index) {
      const Id block = first + index;
      const Id size = GetBlockSize(block);
      char* const values = to + block * blockSize_ / fromSize * toSize;
      const std::shared_ptr<void> scratch = type != stored.Type ? cont::AllocateBytes(AsSize(size)) : nullptr;
      char* const unpacked = scratch ? static_cast<char*>(scratch.get()) : values;
      const Id begin = blockStarts_[AsSize(block)];
      if (!UnpackBlock(document_.Compression,
                       packed.substr(AsSize(begin - start), AsSize(blockStarts_[AsSize(block + 1)] - begin)),
                       unpacked, AsSize(size)))
        Fail("its compressed data is damaged");
      CopyNumbers(unpacked, stored, values, type, size / fromSize);
    });
    if (!isBase64_) document_.File.Release(packed);
  }
}

void XmlBinaryArray::Read(ScalarType storedType, char* to, ScalarType type, Id count) {
  const Stored stored{storedType, document_.Order};
  const auto fromSize = static_cast<Id>(cont::GetSize(storedType));
  const auto toSize = static_cast<Id>(cont::GetSize(type));
  if (count == 0) return;
  if (document_.Compression == Compression::None) {
    const Id step = Id{InputFile::Window} / fromSize;
    for (Id first = 0; first < count; first += step) {
      const std::string_view bytes = Take(std::min(step, count - first) * fromSize);
      cont::ForEachRange(std::ssize(bytes) / fromSize, [&](Id begin, Id end) {
        CopyNumbers(bytes.data() + begin * fromSize, stored, to + (first + begin) * toSize, type,
                    end - begin);
      });
      if (!isBase64_) document_.File.Release(bytes);
    }
  } else if (blockSize_ % fromSize == 0 && count * fromSize == size_) {
    ReadBlocks(stored, to, type);
  } else {
    // Numbers straddle the blocks, or there is more than was asked for.
    const NewArray bytes(ScalarType::UInt8, size_);
    ReadBlocks({ScalarType::UInt8}, bytes.Bytes, ScalarType::UInt8);
    CopyNumbers(bytes.Bytes + lead_, stored, to, type, count);
  }
}

}  // namespace vizlet::converters::detail
