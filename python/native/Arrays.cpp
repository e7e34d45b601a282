// Text and arrays, to and from Python.
#include <cstring>

#include <vizlet/cont/device/Scheduler.h>

#include "converters/build/Values.h"
#include "python/native/Native.h"

namespace vizlet::python {
namespace {

/// The buffer protocol's letter for each numeric `ScalarType`.
constexpr std::string_view TypeLetters = "bBhHiIlLfd?";

struct LentArray {
  std::shared_ptr<const void> Bytes;
  cont::ScalarType Type;
  Id Count;
  IdComponent Components;
};

py::buffer_info DescribeBuffer(const LentArray& array) {
  static Float64 nothing = 0;
  const auto size = static_cast<py::ssize_t>(cont::GetSize(array.Type));
  std::vector<py::ssize_t> shape{array.Count, array.Components};
  std::vector<py::ssize_t> strides{size * array.Components, size};
  const std::size_t axes = array.Components == 1 ? 1 : 2;
  shape.resize(axes);
  strides.resize(axes);
  return {array.Bytes ? const_cast<void*>(array.Bytes.get()) : &nothing,
          size,
          std::string(1, TypeLetters[static_cast<std::size_t>(array.Type)]),
          std::ssize(shape),
          shape,
          strides,
          true};
}

/// A caller's memory, for as long as this lives.
class BorrowedBuffer {
public:
  explicit BorrowedBuffer(py::handle values, int flags = 0) {
    if (PyObject_GetBuffer(values.ptr(), &view_, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | flags) != 0)
      throw py::error_already_set();
  }
  BorrowedBuffer(const BorrowedBuffer&) = delete;
  BorrowedBuffer& operator=(const BorrowedBuffer&) = delete;
  ~BorrowedBuffer() { PyBuffer_Release(&view_); }

  cont::ScalarType GetType() const {
    std::string_view format = view_.format;
    if (format.starts_with('<') || format.starts_with('=')) format.remove_prefix(1);
    if (format == "q" || format == "Q") format = format == "q" ? "l" : "L";
    const std::size_t type = format.size() == 1 ? TypeLetters.find(format) : std::string_view::npos;
    if (type == std::string_view::npos ||
        std::cmp_not_equal(cont::GetSize(static_cast<cont::ScalarType>(type)), view_.itemsize))
      throw cont::ErrorBadType("an array of numbers is needed");
    return static_cast<cont::ScalarType>(type);
  }
  Id GetComponents() const {
    const Id components = view_.ndim == 2 ? view_.shape[1] : 1;
    if (view_.ndim < 1 || view_.ndim > 2 || components < 1 || components > converters::detail::MostComponents)
      throw cont::ErrorBadValue(
          fmt::format("an array needs rows of 1 to {} numbers", converters::detail::MostComponents));
    return components;
  }
  Id GetNumberOfBytes() const { return view_.len; }
  char* GetBytes() const { return static_cast<char*>(view_.buf); }

private:
  Py_buffer view_{};
};

/// On all threads, which share the cost of the new pages.
void CopyBytes(const char* from, char* to, Id count) {
  constexpr Id part = Id{1} << 21;
  const Unlocked unlocked;
  cont::ForEachTask((count + part - 1) / part, [&](Id index) {
    const Id first = index * part;
    std::memcpy(to + first, from + first, static_cast<std::size_t>(std::min(part, count - first)));
  });
}

void CopyInto(py::handle target, py::handle values) {
  const BorrowedBuffer to(target, PyBUF_WRITABLE);
  const BorrowedBuffer from(values);
  if (to.GetNumberOfBytes() != from.GetNumberOfBytes())
    throw cont::ErrorInternal("the arrays differ in size");
  CopyBytes(from.GetBytes(), to.GetBytes(), from.GetNumberOfBytes());
}

}  // namespace

py::str ToPython(const std::string& text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

py::list ToPython(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(ToPython(text));
  return list;
}

std::string ToText(py::handle text) {
  PyObject* const encoded = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
  if (encoded == nullptr) {
    PyErr_Clear();
    throw cont::ErrorBadValue("text is needed, but " + py::repr(text).cast<std::string>() + " was given");
  }
  return py::reinterpret_steal<py::bytes>(encoded);
}

std::vector<std::string> ToTexts(py::handle texts) {
  std::vector<std::string> all;
  for (const py::handle text : texts) all.push_back(ToText(text));
  return all;
}

plugin::Settings ToSettings(py::handle settings) {
  plugin::Settings all;
  for (const auto& [name, value] : settings.cast<py::dict>()) all[ToText(name)] = ToText(value);
  return all;
}

py::object ToPython(const cont::UnknownArrayHandle& values) {
  if (values.GetComponentType() == cont::ScalarType::String)
    return ToPython(std::vector(values.GetStrings().begin(), values.GetStrings().end()));
  return py::cast(LentArray{values.GetBuffer().Lend(), values.GetComponentType(), values.GetNumberOfValues(),
                            values.GetNumberOfComponents()});
}

py::object ToPython(const cont::ArrayHandleIndices& indices) {
  return ToPython(converters::detail::AsArray(indices));
}

cont::UnknownArrayHandle CopyValues(py::handle values, IdComponent stringsPerValue) {
  if (py::isinstance<py::list>(values)) return cont::UnknownArrayHandle(ToTexts(values), stringsPerValue);
  const BorrowedBuffer from(values);
  const Id bytesPerValue = from.GetComponents() * static_cast<Id>(cont::GetSize(from.GetType()));
  const converters::detail::NewArray copy(from.GetType(), from.GetNumberOfBytes() / bytesPerValue,
                                          from.GetComponents());
  CopyBytes(from.GetBytes(), copy.Bytes, from.GetNumberOfBytes());
  return copy.Array;
}

cont::ArrayHandleIndices CopyIndices(py::handle values) {
  const BorrowedBuffer from(values);
  if (from.GetType() == cont::ScalarType::Int32) return CopyValues(values).GetComponents<Int32>();
  if (from.GetType() != cont::ScalarType::Int64) throw cont::ErrorBadType("ids must be whole numbers");
  {
    // Narrowing makes the copy.
    const Unlocked unlocked;
    cont::ArrayHandleIndices indices(cont::BorrowArrayHandle(reinterpret_cast<const Int64*>(from.GetBytes()),
                                                             from.GetNumberOfBytes() / 8, nullptr));
    if (indices.IsNarrow()) return indices;
  }
  return CopyValues(values).GetComponents<Int64>();
}

void BindArrays(py::module_& module) {
  py::class_<LentArray>(module, "Array", py::buffer_protocol(), py::module_local())
      .def_buffer(DescribeBuffer);
  module.def("copy_into", CopyInto);
}

}  // namespace vizlet::python
