// XDMF's expressions over arrays, by recursive descent. They are worked out in doubles.
#include <algorithm>
#include <cmath>

#include <vizlet/core/Text.h>

#include "converters/modules/hdf/xdmf/Cursor.h"
#include "converters/modules/hdf/xdmf/Items.h"

namespace vizlet::converters::detail::xdmf {
namespace {

cont::ArrayHandle<Float64> AsDoubles(const Item& item) {
  return ConvertExactly(item.Values, ScalarType::Float64).GetComponents<Float64>();
}

Item MakeConstant(Float64 value) { return {cont::make_ArrayHandle({value}), {1}}; }

/// One number stands for as many as the other operand has.
template <std::invocable<Float64, Float64> Operation>
Item Combine(const Item& left, const Item& right, const Operation& operation) {
  const Item& longer = left.GetCount() == 1 ? right : left;
  if (right.GetCount() != 1 && right.GetCount() != longer.GetCount())
    Fail("a function combines arrays of {} and of {} values", left.GetCount(), right.GetCount());
  const auto first = AsDoubles(left);
  const auto second = AsDoubles(right);
  const std::span<const Float64> a = first.ReadSpan();
  const std::span<const Float64> b = second.ReadSpan();
  const auto result = cont::AllocateArrayHandle<Float64>(longer.GetCount());
  for (std::size_t i = 0; Float64 & value : result.WriteSpan()) {
    value = operation(a[a.size() == 1 ? 0 : i], b[b.size() == 1 ? 0 : i]);
    ++i;
  }
  return {result, longer.Shape};
}

class Evaluator {
public:
  Evaluator(std::string_view function, std::span<const Item> arguments)
      : cursor_(function, "function"), arguments_(arguments) {}

  Item GetResult() {
    Item result = List(0);
    if (!cursor_.IsAtEnd()) cursor_.Refuse();
    return result;
  }

private:
  /// Commas interlace arrays, and semicolons put them one after the other.
  Item List(Id depth) {
    std::vector<Item> items{Sum(depth)};
    const bool interlaces = cursor_.GetRest().starts_with(',');
    while (cursor_.Accept(interlaces ? "," : ";")) items.push_back(Sum(depth));
    if (items.size() == 1) return items[0];
    const Item longest = *std::ranges::max_element(items, {}, &Item::GetCount);
    const bool isOneType = std::ranges::all_of(items, [&](const Item& item) {
      return item.Values.GetComponentType() == longest.Values.GetComponentType();
    });
    std::vector<UnknownArrayHandle> arrays;
    std::vector<Run> runs;
    for (const Item& item : items) {
      AppendRun(runs, arrays.size(), 0, item.GetCount());
      const bool isRepeated = interlaces && item.GetCount() != longest.GetCount();
      arrays.push_back(isRepeated  ? Combine(item, longest, [](Float64 own, Float64) { return own; }).Values
                       : isOneType ? item.Values
                                   : AsDoubles(item));
    }
    if (!interlaces) return {Splice(arrays, runs, detail::CountValues(runs)), {detail::CountValues(runs)}};
    return {Regroup(Interlace(arrays), 1), {longest.GetCount(), std::ssize(items)}};
  }

  Item Sum(Id depth) {
    for (Item value = Product(depth);;) {
      const bool adds = cursor_.Accept("+");
      if (!adds && !cursor_.Accept("-")) return value;
      value = Combine(value, Product(depth), [adds](Float64 a, Float64 b) { return adds ? a + b : a - b; });
    }
  }

  Item Product(Id depth) {
    for (Item value = Operand(depth);;) {
      const bool multiplies = cursor_.Accept("*");
      if (!multiplies && !cursor_.Accept("/")) return value;
      value = Combine(value, Operand(depth),
                      [multiplies](Float64 a, Float64 b) { return multiplies ? a * b : a / b; });
    }
  }

  Item Operand(Id depth) {
    if (depth > MostNesting) cursor_.Refuse();
    if (cursor_.Accept("-")) return Combine(MakeConstant(-1), Operand(depth + 1), std::multiplies());
    if (cursor_.Accept("$")) {
      Id index = 0;
      if (!ParseNumber(cursor_.TakeWord(), index) || index >= std::ssize(arguments_)) cursor_.Refuse();
      return arguments_[AsSize(index)];
    }
    const std::string_view rest = cursor_.GetRest();
    Float64 number = 0;
    if (const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
        error == std::errc()) {
      cursor_.Take(AsSize(end - rest.data()));
      return MakeConstant(number);
    }
    const std::string name = Lowered(cursor_.TakeWord());
    cursor_.Expect("(");
    Item inner = List(depth + 1);
    cursor_.Expect(")");
    if (name.empty() || name == "join") return inner;
    static const std::map<std::string, Float64 (*)(Float64)> functions{
        {"abs", std::fabs},  {"sqrt", std::sqrt}, {"exp", std::exp}, {"log", std::log},
        {"sin", std::sin},   {"cos", std::cos},   {"tan", std::tan}, {"asin", std::asin},
        {"acos", std::acos}, {"atan", std::atan}};
    const auto function = functions.find(name);
    if (function == functions.end()) Fail("the function {} is not known", Quoted(name));
    return Combine(inner, MakeConstant(0),
                   [apply = function->second](Float64 value, Float64) { return apply(value); });
  }

  Cursor cursor_;
  std::span<const Item> arguments_;
};

}  // namespace

Item Evaluate(std::string_view function, std::span<const Item> arguments) {
  // Each mention of an array may copy it.
  if (std::ranges::count(function, '$') > 100)
    Fail("a function uses its arrays more than the limit of 100 times");
  return Evaluator(function, arguments).GetResult();
}

}  // namespace vizlet::converters::detail::xdmf
