// Arguments that give every run of a worklet a whole bit field, of any length.
#pragma once

#include <vizlet/cont/arg/ExecObject.h>
#include <vizlet/cont/array/BitField.h>

namespace vizlet::cont::arg {

/// Passes a `BitField`.
struct TypeCheckTagBitField {};

template <typename Type>
struct TypeCheck<TypeCheckTagBitField, Type> : std::bool_constant<std::derived_from<Type, BitField>> {};

struct TransportTagBitFieldIn {};
/// The field is allocated by the caller, and keeps its length.
struct TransportTagBitFieldOut {};
struct TransportTagBitFieldInOut {};

template <typename Bits, typename Device>
struct Transport<TransportTagBitFieldIn, Bits, Device> {
  using ExecObjectType = BitField::ReadPortalType;
  ExecObjectType operator()(const Bits& bits, const auto&, Id, Id, Token& token) const {
    return bits.PrepareForInput(Device{}, token);
  }
};

template <typename Bits, typename Device>
struct Transport<TransportTagBitFieldInOut, Bits, Device> {
  using ExecObjectType = BitField::WritePortalType;
  ExecObjectType operator()(const Bits& bits, const auto&, Id, Id, Token& token) const {
    return bits.PrepareForInPlace(Device{}, token);
  }
};

template <typename Bits, typename Device>
struct Transport<TransportTagBitFieldOut, Bits, Device> : Transport<TransportTagBitFieldInOut, Bits, Device> {
};

}  // namespace vizlet::cont::arg
