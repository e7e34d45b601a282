// Makes a `plugin::Filter` of a function that `@vz.filter` has described; see `_plugins.py`.
#include <atomic>
#include <thread>

#include <vizlet/plugin/detail/PythonPlugins.h>

#include "python/native/Native.h"

namespace vizlet::python {
namespace {

using plugin::Arguments;
using plugin::ParameterKind;

/// Does `work` with the interpreter's lock, and throws what it raises as one of our errors.
template <std::invocable Work>
auto InPython(const Work& work) {
  const py::gil_scoped_acquire locked;
  try {
    return work();
  } catch (py::error_already_set& raised) {
    if (raised.matches(PyExc_KeyboardInterrupt)) throw cont::ErrorUserAbort();
    throw ErrorInPython(ToText(py::str(raised.value())), raised);
  }
}

plugin::Parameter ReadParameter(py::handle described) {
  plugin::Parameter parameter{ToText(described.attr("name")), ParameterKind::Number,
                              ToText(described.attr("help")), ToText(described.attr("default"))};
  while (GetName(parameter.Kind) != ToText(described.attr("kind")))
    parameter.Kind = static_cast<ParameterKind>(static_cast<int>(parameter.Kind) + 1);
  if (const auto limits = described.attr("limits").cast<std::vector<Float64>>(); !limits.empty())
    parameter.Limits = {limits.at(0), limits.at(1)};
  parameter.Choices = ToTexts(described.attr("choices"));
  parameter.Fits.Place = described.attr("place").cast<cont::Field::Association>();
  parameter.Fits.Components = described.attr("components").cast<std::vector<IdComponent>>();
  parameter.Fits.IsOptional = described.attr("is_optional").cast<bool>();
  return parameter;
}

/// None where nothing was given and there is no default.
py::object GetArgument(const plugin::Parameter& parameter, const Arguments& arguments) {
  const std::string& name = parameter.Name;
  if (arguments.GetText(name).empty() && parameter.Default.empty()) return py::none();
  switch (parameter.Kind) {
    case ParameterKind::Number:
      return py::float_(arguments.GetNumber(name));
    case ParameterKind::Integer:
      return py::int_(arguments.GetInteger(name));
    case ParameterKind::Flag:
      return py::bool_(arguments.GetFlag(name));
    case ParameterKind::Vector:
      return py::tuple(py::cast(std::bit_cast<std::array<Float64, 3>>(arguments.GetVector(name))));
    case ParameterKind::List:
      return py::cast(arguments.GetList(name));
    case ParameterKind::Input:
      return py::cast(arguments.GetInput(name), py::return_value_policy::copy);
    default:
      return ToPython(arguments.GetText(name));
  }
}

class PythonFunction {
public:
  PythonFunction(py::object call, std::vector<plugin::Parameter> parameters)
      : call_(call.release().ptr(), [](PyObject* held) { InPython([held] { Py_DECREF(held); }); }),
        parameters_(std::move(parameters)) {}

  /// `block` is the input, if the function is called for each.
  template <typename Input>
  cont::DataTree operator()(const Input& input, const Arguments& arguments,
                            const cont::DataSet* block = nullptr) const {
    std::vector<cont::Field> chosen;
    for (const plugin::Parameter& parameter : parameters_) {
      if (block != nullptr && parameter.Kind == ParameterKind::Field &&
          !arguments.GetText(parameter.Name).empty())
        chosen.push_back(arguments.GetField(parameter.Name, *block));
    }
    const ScopedRegistry sees(arguments.GetRegistry());
    return InPython([&] {
      py::list values;
      for (const plugin::Parameter& parameter : parameters_) values.append(GetArgument(parameter, arguments));
      const py::tuple done =
          py::handle(call_.get())(py::cast(input, py::return_value_policy::copy), values, chosen);
      for (const std::string& note : ToTexts(done[1])) arguments.Note(note);
      return done[0].cast<cont::DataTree>();
    });
  }

private:
  std::shared_ptr<PyObject> call_;
  std::vector<plugin::Parameter> parameters_;
};

/// The function may keep its `Series`, but the steps can be made only while it runs, and on its thread.
cont::DataTree RunOverTime(const PythonFunction& function, const cont::TimeSeries& input,
                           const Arguments& arguments) {
  const auto isRunning = std::make_shared<std::atomic<bool>>(true);
  const std::shared_ptr<void> ends(nullptr, [&](void*) { *isRunning = false; });
  const auto read = [&input, isRunning, thread = std::this_thread::get_id()](std::size_t step) {
    if (!*isRunning || thread != std::this_thread::get_id())
      throw cont::ErrorUsage(
          "a filter's series can be read only while the filter runs, and on its own thread");
    return input.Read(step);
  };
  return function(Source{{input.Times, read}}, arguments);
}

plugin::Filter MakeFilter(py::handle described) {
  plugin::Filter filter{ToText(described.attr("name")), ToText(described.attr("summary"))};
  for (const py::handle parameter : described.attr("parameters"))
    filter.Parameters.push_back(ReadParameter(parameter));
  const PythonFunction function(described.attr("call"), filter.Parameters);
  const std::string takes = ToText(described.attr("takes"));
  if (takes == "nothing") {
    filter.Generate = [function](const Arguments& arguments) { return function(std::nullopt, arguments); };
  } else if (takes == "series") {
    filter.RunOverTime = std::bind_front(RunOverTime, function);
  } else if (takes == "whole") {
    filter.RunOnTree = [function](const cont::DataTree& input, const Arguments& arguments) {
      return function(input, arguments);
    };
  } else {
    filter.Run = [function](const cont::DataSet& input, const Arguments& arguments) {
      const cont::DataTree result = function(cont::DataTree(input), arguments, &input);
      if (!result.Leaf)
        throw cont::ErrorFilterExecution(
            "it returned blocks, but is called for each block; mark it @vz.filter(whole=True)");
      return *result.Leaf;
    };
  }
  return filter;
}

void FillFromFile(plugin::Plugin& plugin) {
  InPython([&] {
    for (const py::handle described :
         py::module_::import("vizlet._plugins").attr("run_file")(ToPython(plugin.GetPath())))
      plugin.AddFilter(MakeFilter(described));
  });
}

/// A plugin of its own, so that a function which is defined again takes the old one's place.
py::list AddFilter(py::handle described) {
  plugin::Filter filter = MakeFilter(described);
  plugin::Plugin plugin("python:" + filter.Name, "Python");
  plugin.AddFilter(std::move(filter));
  return ToPython(GetOwnRegistry().Add(plugin));
}

}  // namespace

void BindPythonFilters(py::module_& module) {
  module.def("add_filter", AddFilter);
  module.def("host_plugins", [] { plugin::detail::SetPythonLoader(FillFromFile); });
}

}  // namespace vizlet::python
