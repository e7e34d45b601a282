#include "Filters.h"
#include "common/Limits.h"
#include "select/Choose.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

constexpr IdComponent WholeVector = -1;

template <Arithmetic T>
struct Compare : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn values, FieldOut places);
  static constexpr bool HasVectorVariants = true;

  T Least;
  T Most;

  VIZLET_EXEC void operator()(T value, UInt8& place) const {
    place = ((value >= Least) & (value <= Most)) != 0 ? Inside : Outside;
  }
};

struct CompareLength : Compare<Float64> {
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC void operator()(const AnyVec& vector, UInt8& place) const {
    Float64 square = 0;
    for (const Float64 component : vector) square += component * component;
    Compare::operator()(Sqrt(square), place);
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
Compare<T> CompareIntegers(const plugin::Arguments& arguments) {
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
  if (least > most) return {{}, 1, 0};
  return {{}, static_cast<T>(least), static_cast<T>(most)};
}

ArrayHandle<UInt8> FindPlaces(const cont::Field& field, const plugin::Arguments& arguments) {
  const Range limits = GetLimits(arguments);
  const IdComponent component = FindComponent(field, arguments.GetText("component"));
  const cont::ScalarType type = field.GetComponentType();
  const cont::UnknownArrayHandle values = field.GetData();
  ArrayHandle<UInt8> places;
  const auto compare = [&](const auto& worklet, const auto& numbers) {
    if (field.GetNumberOfComponents() == 1) return cont::Invoker{}(worklet, numbers, places);
    const cont::ArrayHandleCounting<Id> picks(component, field.GetNumberOfComponents(),
                                              field.GetNumberOfValues());
    cont::Invoker{}(worklet, cont::make_ArrayHandlePermutation(picks, numbers), places);
  };
  if (component == WholeVector) {
    cont::Invoker{}(CompareLength{{{}, limits.Min, limits.Max}}, cont::ReadAs<AnyVec>(values), places);
  } else if (type == cont::ScalarType::Int64) {
    compare(CompareIntegers<Int64>(arguments), values.GetComponents<Int64>());
  } else if (type == cont::ScalarType::UInt64) {
    compare(CompareIntegers<UInt64>(arguments), values.GetComponents<UInt64>());
  } else {
    compare(Compare<Float64>{{}, cont::RoundLike(type, limits.Min), cont::RoundLike(type, limits.Max)},
            cont::ArrayHandleAnyNumbers(values));
  }
  return places;
}

cont::DataSet Threshold(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::Field field = arguments.GetField("field", input);
  const ArrayHandle<UInt8> places = FindPlaces(field, arguments);
  if (field.IsCellField()) return Choose(input, places, arguments);
  const cont::DataSet mesh = cont::WithVertices(input);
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
      .GhostLayers = 0,
      .Keywords = {"select by value", "mask"}};
}

}  // namespace vizlet::cut
