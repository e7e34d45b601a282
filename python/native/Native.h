// The native half of the package, which only the modules of `python/vizlet` use. `_native.pyi` lists it.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <vizlet/plugin/Registry.h>

namespace vizlet::python {

namespace py = pybind11;

/// Lets other threads have the interpreter's lock until the end of a scope.
class Unlocked {
public:
  Unlocked() : thread_(PyEval_SaveThread()) {}
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

private:
  PyThreadState* thread_;
};

/// Names from files need not be UTF-8. Their stray bytes make the round trip as Python's surrogates.
py::str ToPython(const std::string& text);
py::list ToPython(const std::vector<std::string>& texts);
std::string ToText(py::handle text);
std::vector<std::string> ToTexts(py::handle texts);
plugin::Settings ToSettings(py::handle settings);

/// A read-only buffer that keeps the numbers alive, or a list of the strings. Arrays cross by the buffer
/// protocol alone, since `pybind11/numpy.h` before 2.12 misreads those of NumPy 2.
py::object ToPython(const cont::UnknownArrayHandle& values);
py::object ToPython(const cont::ArrayHandleIndices& indices);

/// A copy of a contiguous buffer of one or two dimensions, or of a list of strings. Results are cached by
/// their input's memory, so that must not be a caller's.
cont::UnknownArrayHandle CopyValues(py::handle values, IdComponent stringsPerValue = 1);
/// A copy of a buffer of 32-bit or 64-bit integers.
cont::ArrayHandleIndices CopyIndices(py::handle values);

/// Time steps that are in memory, or that a filter over time is given.
struct Source {
  cont::TimeSeries Series;
};

/// An exception from a filter that is written in Python.
struct [[gnu::visibility("hidden")]] ErrorInPython : cont::ErrorFilterExecution {
  ErrorInPython(std::string message, py::error_already_set raised)
      : ErrorFilterExecution(std::move(message)), Raised(std::move(raised)) {}

  py::error_already_set Raised;
};

/// That of the program whose Python filter this thread runs, or else the package's own. It needs the
/// interpreter's lock.
const plugin::Registry& GetRegistry();
plugin::Registry& GetOwnRegistry();

/// Makes a running filter's registry this thread's until the end of a scope.
class ScopedRegistry {
public:
  explicit ScopedRegistry(const plugin::Registry& registry);
  ScopedRegistry(const ScopedRegistry&) = delete;
  ScopedRegistry& operator=(const ScopedRegistry&) = delete;
  ~ScopedRegistry();

private:
  const plugin::Registry* outer_;
};

/// Each adds its part of the module.
void BindArrays(py::module_& module);
void BindData(py::module_& module);
void BindRegistry(py::module_& module);
void BindPythonFilters(py::module_& module);
void BindRunner(py::module_& module);

}  // namespace vizlet::python
