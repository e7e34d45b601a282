#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/Filter.h>
#include <vizlet/viskores/filter/Filter.h>

namespace vizlet::filter {

namespace detail {

/// A `PluginFilter` without its filter's type.
struct VIZLET_EXPORT PortedFilter {
  using Setter = std::function<void(FilterBase&, const plugin::Arguments&)>;

  std::string Name;
  std::string Summary;
  std::unique_ptr<FilterBase> (*Make)();
  /// Unset, the active fields are those that the constructor names, and take any field.
  std::optional<std::vector<plugin::FieldFit>> Fields = {};
  std::vector<plugin::Parameter> Parameters = {};
  std::vector<Setter> Setters = {};
  std::optional<IdComponent> GhostLayers = {};

  plugin::Filter Declare() const;

private:
  std::unique_ptr<FilterBase> Configure(const std::vector<plugin::Parameter>& fields,
                                        const plugin::Arguments& arguments) const;
};

template <typename T>
concept Vector3 = NumericValue<T> && VecLike<T> && FlatComponentCount<T>
== 3;

/// The parameter for a setter that takes a `T`.
template <typename T>
plugin::Parameter ParameterFor(std::string name, const T& value, std::string help) {
  if constexpr (std::same_as<T, bool>) {
    return plugin::FlagParameter(std::move(name), value, std::move(help));
  } else if constexpr (std::integral<T>) {
    using Limits = std::numeric_limits<T>;
    return plugin::IntegerParameter(std::move(name), static_cast<Int64>(value), std::move(help),
                                    std::same_as<T, Int64> ? Range() : Range(Limits::min(), Limits::max()));
  } else if constexpr (std::floating_point<T>) {
    plugin::Parameter number = plugin::NumberParameter(std::move(name), value, std::move(help));
    number.Default = FormatNumber(value);  // A float's 0.1 has many digits as a double.
    return number;
  } else if constexpr (Vector3<T>) {
    return plugin::VectorParameter(std::move(name), value, std::move(help));
  } else if constexpr (std::same_as<T, std::string>) {
    return plugin::TextParameter(std::move(name), value, std::move(help));
  } else {
    return plugin::ListParameter(std::move(name), {value.begin(), value.end()}, std::move(help));
  }
}

/// A parameter's value as a `T`.
template <typename T>
T ValueFor(const plugin::Parameter& parameter, const plugin::Arguments& arguments) {
  const std::string& name = parameter.Name;
  if constexpr (std::same_as<T, bool>) {
    return arguments.GetFlag(name);
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(std::ranges::find(parameter.Choices, arguments.GetText(name)) -
                          parameter.Choices.begin());
  } else if constexpr (std::integral<T>) {
    return static_cast<T>(arguments.GetInteger(name));
  } else if constexpr (std::floating_point<T>) {
    return static_cast<T>(arguments.GetNumber(name));
  } else if constexpr (Vector3<T>) {
    return arguments.GetVector(name);
  } else if constexpr (std::same_as<T, std::string>) {
    return arguments.GetText(name);
  } else {
    T list;
    for (const Float64 number : arguments.GetList(name))
      list.push_back(static_cast<typename T::value_type>(number));
    return list;
  }
}

}  // namespace detail

/// Makes a plugin's filter of a ported one: `plugin.AddFilter(PluginFilter<Blur>("blur", "Blurs a field."))`.
/// The active fields become the parameters `field`, `field2` and so on, and the output field's name becomes
/// `name`. Each run has a new `Ported`, which gets the blocks as its partitions.
template <std::derived_from<detail::FilterBase> Ported>
class PluginFilter {
public:
  PluginFilter(std::string name, std::string summary)
      : ported_{std::move(name), std::move(summary),
                []() -> std::unique_ptr<detail::FilterBase> { return std::make_unique<Ported>(); }} {}

  /// Says how many active fields there are, and which fields each takes.
  PluginFilter& Fields(std::vector<plugin::FieldFit> fits) {
    ported_.Fields = std::move(fits);
    return *this;
  }

  /// Adds a parameter whose value goes to a setter. Its kind follows from what that takes: a `bool`, an
  /// integer, a real number, a `Vec` of three, a string, or a vector of numbers.
  template <typename Class, typename Argument, typename T = std::remove_cvref_t<Argument>>
  PluginFilter& Bind(std::string name, void (Class::*set)(Argument), const std::type_identity_t<T>& value,
                     std::string help) {
    return Bind(detail::ParameterFor<T>(std::move(name), value, std::move(help)), set);
  }
  /// The same with a parameter of your own making. An `enum` gets the index of a choice.
  template <typename Class, typename Argument>
  PluginFilter& Bind(const plugin::Parameter& parameter, void (Class::*set)(Argument)) {
    return Bind(parameter, [parameter, set](Ported& filter, const plugin::Arguments& arguments) {
      (filter.*set)(detail::ValueFor<std::remove_cvref_t<Argument>>(parameter, arguments));
    });
  }
  /// Adds a parameter, and calls `set(filter, arguments)` before each run.
  template <std::invocable<Ported&, const plugin::Arguments&> Set>
  PluginFilter& Bind(const plugin::Parameter& parameter, Set set) {
    ported_.Parameters.push_back(parameter);
    ported_.Setters.emplace_back([set](detail::FilterBase& filter, const plugin::Arguments& arguments) {
      set(static_cast<Ported&>(filter), arguments);
    });
    return *this;
  }

  /// Lets each rank run on its own share. See `plugin::Filter::GhostLayers`.
  PluginFilter& GhostLayers(IdComponent layers) {
    ported_.GhostLayers = layers;
    return *this;
  }

  operator plugin::Filter() const { return ported_.Declare(); }

private:
  detail::PortedFilter ported_;
};

}  // namespace vizlet::filter
