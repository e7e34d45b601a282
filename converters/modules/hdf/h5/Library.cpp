#include "converters/modules/hdf/h5/Library.h"

#include <algorithm>

namespace vizlet::converters::detail::h5 {
namespace {

/// Never destroyed, since a reader in a static variable closes its files while the process ends.
std::recursive_mutex& GetLibraryMutex() {
  static auto* const mutex = [] {
    // Shutting down closes again what a full disk kept from closing, and crashes.
    H5dont_atexit();
    return new std::recursive_mutex;
  }();
  return *mutex;
}

/// The text between `before` and the next `end`; empty if there is none.
std::string_view FindBetween(std::string_view text, std::string_view before, char end) {
  const std::size_t at = text.find(before);
  if (at == text.npos) return {};
  text.remove_prefix(at + before.size());
  return text.substr(0, text.find(end));
}

}  // namespace

Session::Session() : lock_(GetLibraryMutex()) { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

void ThrowCause() {
  std::string cause;
  H5Ewalk2(
      H5E_DEFAULT, H5E_WALK_UPWARD,
      [](unsigned, const H5E_error2_t* error, void* found) -> herr_t {
        auto& text = *static_cast<std::string*>(found);
        if (text.empty() && error->desc != nullptr) text = error->desc;
        return 0;
      },
      &cause);
  H5Eclear2(H5E_DEFAULT);
  if (const std::string_view system = FindBetween(cause, "error message = '", '\''); !system.empty())
    Fail("{}", system);
  if (cause.starts_with("truncated file")) {
    Fail("the file is cut short: it has {} of its {} bytes", FindBetween(cause, ": eof = ", ','),
         FindBetween(cause, "stored_eof = ", ','));
  }
  if (cause.find("signature not found") != cause.npos) Fail("it is not an HDF5 file");
  if (cause.find("conversion exception") != cause.npos) Fail("a value is out of range");
  Fail("the file is damaged or cut short; HDF5 says {}", Quoted(cause));
}

Handle::Handle(hid_t id)
    : id_(new hid_t(Check(id)), [](const hid_t* owned) {
        const Session session;
        H5Idec_ref(*owned);
        delete owned;
      }) {}

Handle MakeFileAccess() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS));
  Check(H5Pset_fapl_sec2(access));
  Check(H5Pset_file_locking(access, false, true));
  return access;
}

hid_t GetNativeType(ScalarType type) {
  const hid_t types[] = {H5T_NATIVE_INT8,  H5T_NATIVE_UINT8,  H5T_NATIVE_INT16, H5T_NATIVE_UINT16,
                         H5T_NATIVE_INT32, H5T_NATIVE_UINT32, H5T_NATIVE_INT64, H5T_NATIVE_UINT64,
                         H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE, H5T_NATIVE_UINT8};
  if (!IsNumeric(type)) Fail("it holds no numbers");
  return types[static_cast<int>(type)];
}

ScalarType GetScalarType(hid_t stored) {
  const H5T_class_t kind = Check(H5Tget_class(stored));
  if (kind == H5T_STRING) return ScalarType::String;
  if (kind == H5T_ENUM) return GetScalarType(Handle(H5Tget_super(stored)));
  if (kind != H5T_FLOAT && kind != H5T_INTEGER) return ScalarType::Other;
  const std::size_t size = H5Tget_size(stored);
  // HDF5 converts bit by bit, and trusts these.
  std::size_t sign = 0, exponent = 0, exponentBits = 0, mantissa = 0, mantissaBits = 0;
  if (kind == H5T_FLOAT)
    Check(H5Tget_fields(stored, &sign, &exponent, &exponentBits, &mantissa, &mantissaBits));
  const std::size_t bits = H5Tget_precision(stored);
  if (size > 16 || bits == 0 || exponentBits > 32 ||
      std::max({AsSize(Check(H5Tget_offset(stored))) + bits, sign + 1, exponent + exponentBits,
                mantissa + mantissaBits}) > 8 * size)
    Fail("the file is damaged: a number has more bits than its {} bytes hold", size);
  if (kind == H5T_FLOAT) return size <= 4 ? ScalarType::Float32 : ScalarType::Float64;
  const int width = size <= 1 ? 0 : size <= 2 ? 1 : size <= 4 ? 2 : 3;
  return static_cast<ScalarType>(2 * width + (Check(H5Tget_sign(stored)) == H5T_SGN_NONE ? 1 : 0));
}

UnknownArrayHandle ConvertExactly(const UnknownArrayHandle& values, ScalarType type) {
  if (!IsNumeric(values.GetComponentType())) Fail("it holds text where numbers are needed");
  if (IsFloatingPoint(type) || type == values.GetComponentType()) return values.ConvertTo(type);
  const NewArray converted(type, values.GetNumberOfValues());
  CopyNumbers(GetBytes(values).data(), {values.GetComponentType()}, converted.Bytes, type,
              values.GetNumberOfValues());
  return converted.Array;
}

Id CountValues(const Shape& shape) {
  // Dimensions beside an empty one are bounded too, since callers multiply them.
  Id count = 1;
  for (const Id length : shape) {
    if (length < 0 || length > MostItems / count)
      Fail("the dimensions {} are negative, or over the limit of {} values", Show(shape), MostItems);
    count *= std::max<Id>(length, 1);
  }
  return std::ranges::count(shape, 0) > 0 ? 0 : count;
}

std::string Show(const Shape& shape) {
  std::string text;
  for (const Id length : shape) text.append(text.empty() ? "" : " x ").append(std::to_string(length));
  return text.empty() ? "1" : text;
}

void Slab::CheckWithin(const Shape& shape) const {
  if (Count.size() != shape.size())
    Fail("it has {} dimensions, but the part to read has {}", shape.size(), Count.size());
  if (CountValues(Count) == 0) return;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (Start[axis] < 0 || Start[axis] >= shape[axis] || Stride[axis] < 1 ||
        Count[axis] - 1 > (shape[axis] - 1 - Start[axis]) / Stride[axis]) {
      Fail("it has {} values, which is too few for {} from index {} on", Show(shape), Show(Count),
           Start[axis]);
    }
  }
}

void Slab::Select(hid_t space) const {
  if (Count.empty()) return;
  Check(H5Sselect_hyperslab(space, H5S_SELECT_SET, AsSizes(Start).data(), AsSizes(Stride).data(),
                            AsSizes(Count).data(), nullptr));
}

Handle MakeSpace(const Shape& shape) {
  return Handle(shape.empty()
                    ? H5Screate(H5S_SCALAR)
                    : H5Screate_simple(static_cast<int>(shape.size()), AsSizes(shape).data(), nullptr));
}

Shape GetShape(hid_t space) {
  if (Check(H5Sget_simple_extent_type(space)) == H5S_NULL) return {0};
  std::vector<hsize_t> sizes(AsSize(Check(H5Sget_simple_extent_ndims(space))));
  Check(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
  Shape shape(sizes.begin(), sizes.end());
  CountValues(shape);
  return shape;
}

}  // namespace vizlet::converters::detail::h5
