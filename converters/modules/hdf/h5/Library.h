// HDF5's C library, with exceptions for its errors and owners for its ids.
#pragma once

#include <memory>
#include <mutex>
#include <utility>

#include <hdf5.h>

#include "converters/build/Values.h"

namespace vizlet::converters::detail::h5 {

/// HDF5 serves one thread at a time, so everything in this namespace is called while a session lives.
/// Sessions nest. HDF5 prints no errors during one.
class Session {
public:
  Session();

private:
  std::lock_guard<std::recursive_mutex> lock_;
};

/// Throws `ErrorFile` with the cause that HDF5 gives for its last call.
[[noreturn]] void ThrowCause();

/// The result of one of HDF5's functions, unless it failed.
template <typename Result>
requires std::signed_integral<Result> || std::is_enum_v<Result> Result Check(Result result) {
  if (static_cast<Int64>(result) < 0) ThrowCause();
  return result;
}

/// Anything that HDF5 has opened. It is closed with the last copy, which needs no session.
class Handle {
public:
  Handle() = default;
  /// Takes the result of a call, and throws if that failed.
  explicit Handle(hid_t id);

  operator hid_t() const { return id_ ? *id_ : H5I_INVALID_HID; }

private:
  std::shared_ptr<const hid_t> id_;
};

/// How a file is opened: as one descriptor, and with no lock, so that a running solver and a reader do not
/// shut each other out.
Handle MakeFileAccess();

/// The memory type of numbers. Bits are bytes.
hid_t GetNativeType(ScalarType type);

/// The type that holds stored values: `Other` for records, references and the like.
ScalarType GetScalarType(hid_t stored);

/// Numbers as reals, or one-component numbers as `UInt8`, `Int32` or `Int64`, which must hold them exactly.
UnknownArrayHandle ConvertExactly(const UnknownArrayHandle& values, ScalarType type);

/// The length of each dimension, slowest first.
using Shape = std::vector<Id>;

/// How many values a shape has. Throws if that is negative or over the limit.
Id CountValues(const Shape& shape);

/// A shape as messages show it: `8 x 3`.
std::string Show(const Shape& shape);

/// `Count` values along each dimension, `Stride` apart, from `Start` on.
struct Slab {
  Shape Start;
  Shape Stride;
  Shape Count;

  static Slab Whole(const Shape& shape) { return {Shape(shape.size(), 0), Shape(shape.size(), 1), shape}; }
  /// Throws unless it lies within `shape`.
  void CheckWithin(const Shape& shape) const;
  /// Selects it in a dataspace.
  void Select(hid_t space) const;
};

/// A dataspace of this shape, and the reverse. That of no dimensions has one value.
Handle MakeSpace(const Shape& shape);
Shape GetShape(hid_t space);

/// A list of sizes as HDF5 takes it.
inline std::vector<hsize_t> AsSizes(const Shape& shape) { return {shape.begin(), shape.end()}; }

}  // namespace vizlet::converters::detail::h5
