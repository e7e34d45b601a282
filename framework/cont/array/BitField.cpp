#include <vizlet/cont/array/BitField.h>

namespace vizlet::cont {

BitField::BitField() : bits_(std::make_shared<Id>(0)) {}

void BitField::Allocate(Id bits, CopyFlag preserve) const {
  if (bits < 0) throw ErrorBadAllocation("cannot allocate " + std::to_string(bits) + " bits");
  words_.Allocate((bits + 63) / 64, preserve);
  *bits_ = bits;
}

BitField::ReadPortalType BitField::PrepareForInput(DeviceAdapterId device, Token& token) const {
  return {reinterpret_cast<const UInt8*>(words_.PrepareForInput(device, token).GetArray()), *bits_};
}

BitField::WritePortalType BitField::PrepareForInPlace(DeviceAdapterId device, Token& token) const {
  return {reinterpret_cast<UInt8*>(words_.PrepareForInPlace(device, token).GetArray()), *bits_};
}

BitField::WritePortalType BitField::PrepareForOutput(Id bits, DeviceAdapterId device, Token& token) const {
  Allocate(bits);
  return PrepareForInPlace(device, token);
}

BitField::ReadPortalType BitField::ReadPortal() const {
  Token token;
  return PrepareForInput(DeviceAdapterTagSerial{}, token);
}

BitField::WritePortalType BitField::WritePortal() const {
  Token token;
  return PrepareForInPlace(DeviceAdapterTagSerial{}, token);
}

}  // namespace vizlet::cont
