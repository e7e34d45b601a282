// The plugins that Python sees, and the declarations from which it makes its methods.
#include <vizlet/converters/Series.h>
#include <vizlet/pipeline/Step.h>

#include "python/native/Native.h"
#include "python/reader/Client.h"

namespace vizlet::python {
namespace {

using plugin::Parameter;

thread_local const plugin::Registry* registryOfFilter = nullptr;

struct HeldFilter {
  std::shared_ptr<const plugin::Filter> Declared;
};

std::string WithUnderscores(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

/// The filter of that very name, or else one that has `-` for some of its `_`.
HeldFilter FindFilter(py::handle given) {
  const std::string name = ToText(given);
  std::string found = name;
  for (const auto& filter : GetRegistry().GetFilters()) {
    if (filter->Name == name) return {filter};
    if (WithUnderscores(filter->Name) == name) found = filter->Name;
  }
  return {GetRegistry().GetFilter(found)};
}

py::list DescribeParameters(const std::vector<Parameter>& parameters) {
  py::list described;
  for (const Parameter& parameter : plugin::Flatten(parameters)) {
    described.append(py::make_tuple(ToPython(parameter.Name), GetName(parameter.Kind),
                                    ToPython(parameter.Help), ToPython(parameter.Default),
                                    ToPython(parameter.Choices)));
  }
  return described;
}

py::list ListReadOptions(py::handle path) {
  const plugin::Registry& registry = GetRegistry();
  return DescribeParameters(
      converters::FindFormat(registry, converters::FindFirstFile(registry, ToText(path)))->Options);
}

}  // namespace

plugin::Registry& GetOwnRegistry() {
  // Never destroyed, since it holds Python's functions. A plugin on the search path may use it while it
  // loads.
  static plugin::Registry* own = nullptr;
  if (own != nullptr) return *own;
  own = new plugin::Registry;
  RegisterGuardedFormats(*own);
  const py::list warnings = ToPython(own->LoadSearchPath());
  py::module_::import("vizlet._errors").attr("tell")(warnings);
  return *own;
}

const plugin::Registry& GetRegistry() {
  return registryOfFilter != nullptr ? *registryOfFilter : GetOwnRegistry();
}

ScopedRegistry::ScopedRegistry(const plugin::Registry& registry)
    : outer_(std::exchange(registryOfFilter, &registry)) {}

ScopedRegistry::~ScopedRegistry() { registryOfFilter = outer_; }

void BindRegistry(py::module_& module) {
  py::class_<HeldFilter>(module, "Filter", py::module_local())
      .def(py::init(&FindFilter))
      .def_property_readonly(
          "identity",
          [](const HeldFilter& held) { return std::bit_cast<std::uintptr_t>(held.Declared.get()); })
      .def_property_readonly("name", [](const HeldFilter& held) { return held.Declared->Name; })
      .def_property_readonly("summary",
                             [](const HeldFilter& held) { return ToPython(held.Declared->Summary); })
      .def_property_readonly("is_source", [](const HeldFilter& held) { return held.Declared->IsSource(); })
      .def_property_readonly("is_over_time",
                             [](const HeldFilter& held) { return held.Declared->RunOverTime != nullptr; })
      .def_property_readonly("is_built_in", [](const HeldFilter& held) { return held.Declared->IsBuiltIn; })
      .def("parameters", [](const HeldFilter& held) { return DescribeParameters(held.Declared->Parameters); })
      .def("check", [](const HeldFilter& held, py::handle settings, bool hasInput) {
        pipeline::CheckSteps(GetRegistry(), {{held.Declared->Name, ToSettings(settings)}}, hasInput);
      });
  module.def("list_filters", [] {
    std::vector<HeldFilter> filters;
    for (const auto& filter : GetRegistry().GetFilters()) filters.push_back({filter});
    return filters;
  });
  module.def("load_plugin", [](py::handle path) { return ToPython(GetOwnRegistry().Load(ToText(path))); });
  module.def("list_read_options", ListReadOptions);
  module.def("name_series",
             [](py::handle paths) { return ToPython(converters::NameSeries(ToTexts(paths))); });
}

}  // namespace vizlet::python
