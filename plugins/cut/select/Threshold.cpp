#include <algorithm>
#include <sstream>

#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/core/Text.h>

#include "Filters.h"
#include "common/Limits.h"
#include "select/Choose.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

constexpr IdComponent WholeVector = -1;

template <Arithmetic T>
struct Compare : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn indices, WholeArrayIn values, FieldOut places);

  T Least;
  T Most;
  IdComponent Components;
  IdComponent Component;

  VIZLET_EXEC void operator()(Id index, const auto& values, UInt8& place) const {
    T value = 0;
    if (std::integral<T> || Component != WholeVector) {
      value = values.Get(index * Components + Component);
    } else if constexpr (std::floating_point<T>) {
      for (Id i = index * Components; i < (index + 1) * Components; ++i)
        value += values.Get(i) * values.Get(i);
      value = Sqrt(value);
    }
    place = ((value >= Least) & (value <= Most)) != 0 ? Inside : Outside;
  }
};

IdComponent FindComponent(const cont::Field& field, const std::string& name) {
  const IdComponent count = field.GetNumberOfComponents();
  if (name.empty()) return count == 1 ? 0 : WholeVector;
  std::vector<std::string> names = field.GetComponentNames();
  if (const auto own = std::ranges::find(names, name); own != names.end())
    return static_cast<IdComponent>(own - names.begin());
  if (name == "magnitude") return WholeVector;
  const Id index = name == "x" ? 0 : name == "y" ? 1 : name == "z" ? 2 : ParseIndex(name).value_or(count);
  if (index < count) return static_cast<IdComponent>(index);
  std::erase(names, "");
  names.emplace_back("magnitude");
  throw cont::ErrorUsage("component=" + name + ": the components of \"" + field.GetName() + "\" are 0 to " +
                         std::to_string(count - 1) + "; " + SuggestNames(name, names, "other choices"));
}

/// A double has too few digits for the limits of 64-bit integers, so those are read from their text.
template <std::integral T>
Compare<T> CompareIntegers(const plugin::Arguments& arguments, IdComponent components,
                           IdComponent component) {
  using Limits = std::numeric_limits<T>;
  static_assert(std::numeric_limits<long double>::digits >= 64);
  const auto read = [&](const std::string& name, long double limit) {
    std::istringstream text(arguments.GetText(name));
    text.imbue(std::locale::classic());
    if (arguments.IsGiven(name)) text >> limit;
    return limit;
  };
  const long double least = std::max<long double>(std::ceil(read("min", Limits::min())), Limits::min());
  const long double most = std::min<long double>(std::floor(read("max", Limits::max())), Limits::max());
  if (least > most) return {{}, 1, 0, components, component};
  return {{}, static_cast<T>(least), static_cast<T>(most), components, component};
}

ArrayHandle<UInt8> FindPlaces(const cont::Field& field, const plugin::Arguments& arguments) {
  const Range limits = GetLimits(arguments);
  const IdComponent components = field.GetNumberOfComponents();
  const IdComponent component = FindComponent(field, arguments.GetText("component"));
  const cont::ScalarType type =
      component == WholeVector ? cont::ScalarType::Float64 : field.GetComponentType();
  const cont::ArrayHandleIndex indices(field.GetNumberOfValues());
  const cont::UnknownArrayHandle values = field.GetData();
  const cont::Invoker invoke;
  ArrayHandle<UInt8> places;
  if (type == cont::ScalarType::Int64) {
    invoke(CompareIntegers<Int64>(arguments, components, component), indices, values.GetComponents<Int64>(),
           places);
  } else if (type == cont::ScalarType::UInt64) {
    invoke(CompareIntegers<UInt64>(arguments, components, component), indices, values.GetComponents<UInt64>(),
           places);
  } else {
    invoke(
        Compare<Float64>{{}, RoundLike(type, limits.Min), RoundLike(type, limits.Max), components, component},
        indices, cont::ArrayHandleAnyNumbers(values), places);
  }
  return places;
}

cont::DataSet Threshold(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::Field field = arguments.GetField("field", input);
  const ArrayHandle<UInt8> places = FindPlaces(field, arguments);
  if (field.IsCellField()) return Choose(input, places, arguments);
  const cont::DataSet mesh = WithVertices(input);
  return Choose(mesh, cont::UnitePointBits(mesh.GetCellSet(), places), arguments);
}

}  // namespace

plugin::Filter ThresholdFilter() {
  return {
      .Name = "threshold",
      .Summary = "Keeps the whole cells in which a field lies in a closed range.",
      .Parameters = {plugin::FieldParameter("field", {}, "The field to test, on points or on cells."),
                     MinParameter(), MaxParameter(), ModeParameter(),
                     plugin::TextParameter("component", "",
                                           "What to test of a vector: a component by its number from 0, its "
                                           "name, or x, y or z; by default the magnitude."),
                     InvertParameter()},
      .Run = Threshold,
      .GhostLayers = 0};
}

}  // namespace vizlet::cut
