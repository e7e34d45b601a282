// The module `vizlet._native`, and how our errors become Python's.
#include <filesystem>

#include <unistd.h>

#include <vizlet/cont/device/Scheduler.h>
#include <vizlet/core/Text.h>
#include <vizlet/plugin/Loader.h>

#include "python/native/Native.h"

namespace vizlet::python {
namespace {

PyObject* errorType = nullptr;

/// `cause` is what a filter in Python raised, whose traceback the user wants to see.
void RaiseError(const std::string& message, const py::object& cause = py::none()) {
  const py::object error = py::handle(errorType)(ToPython(message));
  if (!cause.is_none()) error.attr("__cause__") = cause;
  PyErr_SetObject(errorType, error.ptr());
}

void TranslateError(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const cont::ErrorUserAbort&) {
    if (PyErr_CheckSignals() == 0) PyErr_SetNone(PyExc_KeyboardInterrupt);
  } catch (const ErrorInPython& error) {
    RaiseError(error.GetMessage(), error.Raised.value().attr("__cause__"));
  } catch (const cont::Error& error) {
    RaiseError(error.GetMessage());
  } catch (const std::system_error& error) {
    RaiseError(error.what());
  }
}

}  // namespace

Unlocked::~Unlocked() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // An interpreter that is ending unwinds a daemon thread here, which out of a destructor would abort the
    // process.
    while (true) pause();
  }
}

}  // namespace vizlet::python

PYBIND11_MODULE(_native, module) {
  using namespace vizlet;
  using namespace vizlet::python;
  errorType = PyErr_NewExceptionWithDoc(
      "vizlet.Error", "What any refusal raises, with the command line's message.", nullptr, nullptr);
  module.attr("Error") = py::handle(errorType);
  py::register_local_exception_translator(TranslateError);
  module.attr("version") = VIZLET_VERSION;
  module.attr("program") = ToPython(
      (std::filesystem::path(plugin::GetBuiltInPluginFolder()) / "../.." / VIZLET_LIB_TO_BIN / "vizlet")
          .lexically_normal()
          .string());
  module.def("set_threads", cont::SetThreadCount);
  module.def("suggest", [](py::handle wanted, py::handle known, const std::string& plural) {
    return ToPython(SuggestNames(ToText(wanted), ToTexts(known), plural));
  });
  BindArrays(module);
  BindData(module);
  BindRegistry(module);
  BindPythonFilters(module);
  BindRunner(module);
}
