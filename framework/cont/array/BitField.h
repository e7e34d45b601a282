#pragma once

#include <vizlet/cont/array/ArrayHandle.h>
#include <vizlet/exec/BitPortal.h>

namespace vizlet::cont {

/// A shared handle to packed bits, which can be read a word of up to 64 at a time.
class VIZLET_EXPORT BitField {
public:
  using ReadPortalType = exec::BitPortal<true>;
  using WritePortalType = exec::BitPortal<false>;

  BitField();

  Id GetNumberOfBits() const { return *bits_; }
  template <std::unsigned_integral Word = WordTypeDefault>
  Id GetNumberOfWords() const {
    return ReadPortalType(nullptr, *bits_).GetNumberOfWords<Word>();
  }

  /// Sets the length. Bits are uninitialised, but for those that `preserve` keeps.
  void Allocate(Id bits, CopyFlag preserve = CopyFlag::Off) const;
  void AllocateAndFill(Id bits, bool value) const {
    Allocate(bits);
    Fill(value);
  }
  void Fill(bool value) const { words_.Fill(value ? ~UInt64{0} : 0); }
  /// Repeats a word.
  template <std::unsigned_integral Word>
  requires(!std::same_as<Word, bool>) void Fill(Word word) const {
    words_.Fill(~UInt64{0} / static_cast<Word>(~UInt64{0}) * word);
  }

  ReadPortalType PrepareForInput(DeviceAdapterId device, Token& token) const;
  WritePortalType PrepareForInPlace(DeviceAdapterId device, Token& token) const;
  WritePortalType PrepareForOutput(Id bits, DeviceAdapterId device, Token& token) const;
  ReadPortalType ReadPortal() const;
  WritePortalType WritePortal() const;

  void ReleaseResources() const { Allocate(0); }
  bool operator==(const BitField& other) const { return bits_ == other.bits_; }

private:
  ArrayHandle<UInt64> words_;
  std::shared_ptr<Id> bits_;
};

/// The bits of a `BitField` as an array.
struct StorageTagBitField {};

template <>
class Storage<bool, StorageTagBitField> {
public:
  using ReadPortalType = exec::ArrayPortalBits<true>;

  BitField Bits;

  Id GetNumberOfValues() const { return Bits.GetNumberOfBits(); }
  ReadPortalType Read(DeviceAdapterId device, Token& token) const {
    return {Bits.PrepareForInput(device, token)};
  }
  exec::ArrayPortalBits<false> Write(DeviceAdapterId device, Token& token) const {
    return {Bits.PrepareForInPlace(device, token)};
  }
  void Resize(Id count, CopyFlag preserve, Token&) const { Bits.Allocate(count, preserve); }
};

/// An array of `bool` that shares the bits of a `BitField`.
class ArrayHandleBitField : public ArrayHandle<bool, StorageTagBitField> {
public:
  ArrayHandleBitField() = default;
  ArrayHandleBitField(const ArrayHandle& array) : ArrayHandle(array) {}
  explicit ArrayHandleBitField(const BitField& bits) : ArrayHandle(StorageType{bits}) {}
};

inline ArrayHandleBitField make_ArrayHandleBitField(const BitField& bits) {
  return ArrayHandleBitField(bits);
}

}  // namespace vizlet::cont
