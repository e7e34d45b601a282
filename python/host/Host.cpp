// Starts Python in a program that has none, for its first Python plugin. The interpreter is never ended,
// since arrays and exceptions that it made may outlive any plugin.
#include <Python.h>

#include <csignal>
#include <filesystem>

#include <vizlet/plugin/Loader.h>

namespace vizlet::python {
namespace {

/// The package is taken from this installation, whatever other one the interpreter would find. What a plugin
/// prints must not get into a table on standard output. An active virtual environment gives its packages, if
/// they are for this version of Python.
constexpr const char* StartUp = R"(
import importlib.machinery, importlib.util, os, signal, site, sys
sys.stdout = sys.stderr
active = os.path.join(os.environ.get("VIRTUAL_ENV", ""), "lib/python%d.%d/site-packages" % sys.version_info[:2])
if os.path.isabs(active) and os.path.isdir(active):
    sys.path.insert(0, active)
    site.addsitedir(active)
try:
    spec = importlib.machinery.PathFinder.find_spec("vizlet", [packages])
    if spec is None:
        raise ImportError("there is no package vizlet in " + packages)
    sys.modules["vizlet"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["vizlet"])
except Exception as error:
    failure = ascii(error)
)";

/// Gives the cause of a failure, or nothing.
std::string StartInterpreter() {
  PyPreConfig early;
  PyPreConfig_InitPythonConfig(&early);
  early.configure_locale = 0;
  early.utf8_mode = 1;
  PyStatus status = Py_PreInitialize(&early);
  if (PyStatus_Exception(status) != 0) return status.err_msg;

  PyConfig config;
  PyConfig_InitPythonConfig(&config);
  config.install_signal_handlers = 0;
  config.configure_c_stdio = 0;
  config.buffered_stdio = 0;
  config.write_bytecode = 0;
  PyConfig_SetBytesString(&config, &config.program_name, VIZLET_PYTHON);
  status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  if (PyStatus_Exception(status) != 0) return status.err_msg;

  // Importing `signal` takes Ctrl+C for Python.
  struct sigaction interrupt {};
  sigaction(SIGINT, nullptr, &interrupt);
  const std::filesystem::path packages =
      (std::filesystem::path(plugin::GetBuiltInPluginFolder()) / "../.." / VIZLET_LIB_TO_PACKAGES)
          .lexically_normal();
  PyObject* const names = PyModule_GetDict(PyImport_AddModule("__main__"));
  PyDict_SetItemString(names, "packages", PyUnicode_DecodeFSDefault(packages.c_str()));
  std::string cause = PyRun_SimpleString(StartUp) != 0 ? "its standard library is incomplete" : "";
  if (PyObject* const failure = PyDict_GetItemString(names, "failure")) cause = PyUnicode_AsUTF8(failure);
  sigaction(SIGINT, &interrupt, nullptr);
  PyEval_SaveThread();
  return cause;
}

}  // namespace
}  // namespace vizlet::python

/// Once this has returned, the package has called `SetPythonLoader`.
extern "C" VIZLET_EXPORT void VizletStartPython() {
  static const std::string cause = vizlet::python::StartInterpreter();
  if (!cause.empty()) throw vizlet::cont::ErrorPlugin("cannot start " VIZLET_PYTHON ": " + cause);
}
