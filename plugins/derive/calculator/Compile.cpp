// Finds what each name means, and takes vectors apart, so that a program has only numbers.
#include <bit>
#include <map>
#include <optional>

#include "Derive.h"
#include "calculator/Expression.h"

namespace vizlet::derive {
namespace {

using Op = Operation;

/// What works on each component, with one argument and with two.
const std::map<std::string, Operation> Unary{
    {"0-", Op::Negate}, {"!", Op::Not},       {"abs", Op::Abs},     {"sign", Op::Sign}, {"floor", Op::Floor},
    {"ceil", Op::Ceil}, {"round", Op::Round}, {"isnan", Op::IsNan}, {"sqrt", Op::Sqrt}, {"cbrt", Op::Cbrt},
    {"exp", Op::Exp},   {"ln", Op::Ln},       {"log", Op::Ln},      {"log2", Op::Log2}, {"log10", Op::Log10},
    {"sin", Op::Sin},   {"cos", Op::Cos},     {"tan", Op::Tan},     {"asin", Op::ASin}, {"acos", Op::ACos},
    {"atan", Op::ATan}, {"sinh", Op::SinH},   {"cosh", Op::CosH},   {"tanh", Op::TanH}};
const std::map<std::string, Operation> Binary{
    {"+", Op::Add},        {"-", Op::Subtract},     {"*", Op::Multiply}, {"/", Op::Divide},
    {"^", Op::Power},      {"pow", Op::Power},      {"mod", Op::Modulo}, {"min", Op::Least},
    {"max", Op::Greatest}, {"atan2", Op::Angle},    {"<", Op::Less},     {"<=", Op::LessOrEqual},
    {">", Op::Less},       {">=", Op::LessOrEqual}, {"==", Op::Equal},   {"!=", Op::Unequal},
    {"&&", Op::And},       {"||", Op::Or}};
/// The other functions, with how many arguments each takes; 0 for any.
const std::map<std::string, std::size_t> Special{{"mag", 1},   {"norm", 1}, {"dot", 2},
                                                 {"cross", 2}, {"if", 3},   {"vec", 0}};
const std::map<std::string, std::vector<Float64>> Constants{{"pi", {Pi()}},          {"nan", {Nan64()}},
                                                            {"inf", {Infinity64()}}, {"iHat", {1, 0, 0}},
                                                            {"jHat", {0, 1, 0}},     {"kHat", {0, 0, 1}}};
const std::map<std::string, std::vector<IdComponent>> Axes{
    {"x", {0}},       {"y", {1}},       {"z", {2}},           {"coordsX", {0}},
    {"coordsY", {1}}, {"coordsZ", {2}}, {"coords", {0, 1, 2}}};

/// The steps that give a value's components, and where in the expression it starts.
struct Value {
  std::vector<IdComponent> Steps;
  std::size_t Position = 0;

  std::size_t GetSize() const { return Steps.size(); }
  std::string Describe() const {
    return GetSize() == 1 ? "a number" : "a value of " + std::to_string(GetSize()) + " components";
  }
};

class Compiler {
public:
  Compiler(const Expression& expression, std::span<const cont::Field> fields, const cont::DataSet& data)
      : expression_(expression), fields_(fields), data_(data) {}

  Program Run() {
    std::vector<Value> stack;
    for (const Term& term : expression_.Terms) {
      if (stack.size() < term.Arguments) expression_.Refuse(0, "it cannot be understood");
      std::vector<Value> arguments(stack.end() - static_cast<Id>(term.Arguments), stack.end());
      stack.resize(stack.size() - term.Arguments);
      const std::size_t position =
          arguments.empty() ? term.Position : std::min(term.Position, arguments[0].Position);
      stack.push_back({term.Is == Term::Kind::Number ? Steps{Number(term.Number)}
                       : term.Is == Term::Kind::Name ? Read(term)
                                                     : Call(term, arguments),
                       position});
    }
    if (stack.size() != 1) expression_.Refuse(0, "it cannot be understood");
    program_.Results = stack[0].Steps;
    if (hasDirections_ || program_.ComponentNames.size() != program_.Results.size())
      program_.ComponentNames.clear();
    return program_;
  }

private:
  using Steps = std::vector<IdComponent>;

  /// A step that is there already is used again.
  IdComponent Do(Operation operation, IdComponent a = 0, IdComponent b = 0, IdComponent c = 0,
                 Float64 number = 0) {
    const auto [known, isNew] =
        known_.try_emplace({operation, a, b, c, std::bit_cast<UInt64>(number)}, std::ssize(program_.Steps));
    if (isNew) program_.Steps.push_back({operation, {a, b, c}, number});
    if (known->second >= Program::MostSteps) expression_.Refuse(0, "it is too long; work in several steps");
    return known->second;
  }
  IdComponent Number(Float64 number) { return Do(Op::Constant, 0, 0, 0, number); }

  const cont::Field* FindField(const std::string& name) const {
    const auto field = std::ranges::find(fields_, name, &cont::Field::GetName);
    return field != fields_.end() ? &*field : nullptr;
  }
  bool Knows(const std::string& name) const {
    return FindField(name) != nullptr || Constants.contains(name) ||
           (!data_.IsTable() && Axes.contains(name));
  }

  /// Which of the components is meant: by its name, in any case, or by its number.
  static std::optional<std::size_t> FindComponent(const std::string& wanted,
                                                  const std::vector<std::string>& names) {
    auto found = std::ranges::find(names, wanted);
    if (found == names.end()) found = std::ranges::find(names, Lowered(wanted), Lowered);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (wanted == std::to_string(i)) return i;
    }
    return std::nullopt;
  }

  /// The sum of each factor times its step. No step is made or read for a factor of 0, so a NaN stays in its
  /// own component.
  IdComponent Combine(const std::vector<Float64>& factors,
                      const std::function<IdComponent(std::size_t)>& step) {
    std::optional<IdComponent> sum;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      if (factors[i] == 0) continue;
      const IdComponent term = factors[i] == 1 ? step(i) : Do(Op::Multiply, step(i), Number(factors[i]));
      sum = sum ? Do(Op::Add, *sum, term) : term;
    }
    return sum ? *sum : Number(0);
  }

  /// The `entries` of a vector or tensor in the world, counted row by row.
  Steps ReadEntries(const cont::Field& field, const std::vector<Vec<Float64, 9>>& basis,
                    const std::vector<IdComponent>& entries) {
    const IdComponent input = AddInput(field);
    return ForEach(entries.size(), [&](std::size_t i) {
      std::vector<Float64> factors(basis.size());
      std::ranges::transform(basis, factors.begin(), [&](const auto& unit) { return unit[entries[i]]; });
      return Combine(factors,
                     [&](std::size_t k) { return Do(Op::Component, input, static_cast<IdComponent>(k)); });
    });
  }

  /// A vector of two components, which lies in the mesh's plane, along x, y and z.
  Steps LeavePlane(const Steps& inPlane) {
    const Vec<Vec3f_64, 3> axes = cont::FindPlaneAxes(data_);
    return ForEach(3, [&](std::size_t i) {
      const auto axis = static_cast<IdComponent>(i);
      return Combine({axes[0][axis], axes[1][axis]}, [&](std::size_t k) { return inPlane[k]; });
    });
  }

  /// A vector or tensor along x, y and z, whatever the order of its components, or the entry that `axes`
  /// names. A vector in the xy plane keeps to two components.
  std::optional<Steps> ReadInWorld(const cont::Field& field, const std::string& axes) {
    const cont::ComponentLayout layout = cont::ReadComponents(field);
    if (layout.Kind == cont::FieldKind::Numbers) return std::nullopt;
    const auto basis = cont::FindComponentBasis(layout, data_);
    const bool isVector = layout.Kind == cont::FieldKind::Vector;
    if (!axes.empty()) {
      if (axes.size() != (isVector ? 1U : 2U) || axes.find_first_not_of("xyz") != std::string::npos)
        return std::nullopt;
      return ReadEntries(field, basis, {isVector ? axes[0] - 'x' : 3 * (axes[0] - 'x') + axes[1] - 'x'});
    }
    hasDirections_ = true;
    readsSymmetric_ = readsSymmetric_ || layout.IsSymmetric;
    if (layout.IsSymmetric) return ReadEntries(field, basis, {0, 4, 8, 1, 5, 2});
    if (!isVector) return ReadEntries(field, basis, {0, 1, 2, 3, 4, 5, 6, 7, 8});
    const bool hasZ = std::ranges::any_of(basis, [](const auto& unit) { return unit[2] != 0; });
    const bool staysPlane = !hasZ && cont::FindPlaneAxes(data_)[2][2] == 1;
    return ReadEntries(field, basis, staysPlane ? std::vector{0, 1} : std::vector{0, 1, 2});
  }

  [[noreturn]] void RefuseName(const Term& term) const {
    std::vector<std::string> names = plugin::ListFieldNames(fields_);
    for (const std::string& name : names) {
      if (name.size() > term.Text.size() && expression_.Text.compare(term.Position, name.size(), name) == 0)
        expression_.Refuse(term.Position, "the name \"" + name + "\" needs quotes around it");
    }
    const std::size_t dot = term.Text.rfind('.');
    const bool endsInComponent = dot != std::string::npos && term.Text.size() - dot <= 3;
    const std::string name = endsInComponent ? term.Text.substr(0, dot) : term.Text;
    if (Knows(name)) expression_.Refuse(term.Position, "\"" + name + "\" is a number, and has no components");
    throw plugin::ErrorNoField(expression_.Describe(
        term.Position, "no field \"" + name + "\"; " + SuggestNames(name, names, "fields")));
  }

  Steps Read(const Term& term) {
    std::string name = term.Text;
    std::string component = term.Component;
    if (const std::size_t cut = name.find_last_of("._");
        !Knows(name) && component.empty() && cut != std::string::npos && cut + 1 < name.size()) {
      component = name.substr(cut + 1);
      name.resize(cut);
    }
    if (!Knows(name)) RefuseName(term);
    const cont::Field* field = FindField(name);
    const std::size_t size = field != nullptr      ? static_cast<std::size_t>(field->GetNumberOfComponents())
                             : Axes.contains(name) ? Axes.at(name).size()
                                                   : Constants.at(name).size();
    // `p_rhg` is more likely a slip than a component of `p`.
    if (size == 1 && name != term.Text) RefuseName(term);
    if (field != nullptr && !IsNumeric(field->GetComponentType()))
      expression_.Refuse(term.Position, "\"" + name + "\" holds text, but numbers are needed");
    const auto read = [&](std::size_t i) {
      if (field != nullptr) return Do(Op::Component, AddInput(*field), static_cast<IdComponent>(i));
      if (Constants.contains(name)) return Number(Constants.at(name)[i]);
      program_.UsesCoordinates = true;
      return Do(Op::Coordinate, Axes.at(name)[i]);
    };
    std::vector<std::string> names{"x", "y", "z"};
    names.resize(std::min<std::size_t>(size, 3));
    if (field != nullptr) names = cont::NameComponents(*field, data_);
    if (const std::optional<std::size_t> own = FindComponent(component, names)) return {read(*own)};
    if (field != nullptr) {
      if (std::optional<Steps> steps = ReadInWorld(*field, Lowered(component))) return *steps;
    }
    if (!component.empty()) {
      expression_.Refuse(term.Position, "\"" + name + "\" has no component \"" + component + "\"; " +
                                            SuggestNames("", names, "components"));
    }
    if (size > 1 && field != nullptr) program_.ComponentNames = field->GetComponentNames();
    hasDirections_ = hasDirections_ || (size > 1 && field == nullptr);
    return ForEach(size, read);
  }

  IdComponent AddInput(const cont::Field& field) {
    std::vector<cont::Field>& inputs = program_.Inputs;
    const auto index = std::ranges::find(inputs, field.GetName(), &cont::Field::GetName) - inputs.begin();
    if (index == std::ssize(inputs)) inputs.push_back(field);
    return static_cast<IdComponent>(index);
  }

  static Steps ForEach(std::size_t size, const std::function<IdComponent(std::size_t)>& make) {
    Steps steps(size);
    for (std::size_t i = 0; i < size; ++i) steps[i] = make(i);
    return steps;
  }

  /// Gives both as many components. A number may stand for all.
  void Match(const std::string& name, Value& a, Value& b, bool spreadsNumber) {
    Value& lesser = a.GetSize() < b.GetSize() ? a : b;
    const std::size_t size = std::max(a.GetSize(), b.GetSize());
    if (lesser.GetSize() == 2 && size == 3) lesser.Steps = LeavePlane(lesser.Steps);
    if (lesser.GetSize() == 1 && spreadsNumber) lesser.Steps.resize(size, IdComponent{lesser.Steps[0]});
    if (lesser.GetSize() != size)
      expression_.Refuse(b.Position, "\"" + name + "\" cannot take " + a.Describe() + " and " + b.Describe());
  }

  IdComponent GetNumber(const std::string& name, const Value& value) const {
    if (value.GetSize() != 1) {
      expression_.Refuse(value.Position, "\"" + name + "\" needs a number, but this is " + value.Describe() +
                                             "; take one component, or mag()");
    }
    return value.Steps[0];
  }

  IdComponent Dot(const Value& a, const Value& b) {
    IdComponent sum = Do(Op::Multiply, a.Steps[0], b.Steps[0]);
    for (std::size_t i = 1; i < a.GetSize(); ++i) {
      const IdComponent product = Do(Op::Multiply, a.Steps[i], b.Steps[i]);
      const bool isShear = readsSymmetric_ && a.GetSize() == 6 && i >= 3;
      sum = Do(Op::Add, sum, isShear ? Do(Op::Add, product, product) : product);
    }
    return sum;
  }

  Steps CallBinary(const std::string& name, Value a, Value b) {
    const Operation operation = Binary.at(name);
    if (operation >= Op::Less) {
      const Steps sides{GetNumber(name, a), GetNumber(name, b)};
      return {name.starts_with('>') ? Do(operation, sides[1], sides[0]) : Do(operation, sides[0], sides[1])};
    }
    if (operation == Op::Multiply && a.GetSize() > 1 && b.GetSize() > 1)
      expression_.Refuse(b.Position, "two vectors are multiplied with dot(a,b) or cross(a,b)");
    Match(name, a, b, true);
    return ForEach(a.GetSize(), [&](std::size_t i) {
      const Step exponent = program_.Steps[static_cast<std::size_t>(b.Steps[i])];
      if (operation == Op::Power && exponent.Does == Op::Constant && exponent.Constant == 2)
        return Do(Op::Multiply, a.Steps[i], a.Steps[i]);
      return Do(operation, a.Steps[i], b.Steps[i]);
    });
  }

  void CheckCall(const Term& term) const {
    const std::string& name = term.Text;
    if (!Unary.contains(name) && !Binary.contains(name) && !Special.contains(name)) {
      std::vector<std::string> names;
      const auto list = [&](const auto& table) {
        for (const auto& entry : table) {
          if (entry.first[0] >= 'a' && entry.first[0] <= 'z') names.push_back(entry.first);
        }
      };
      list(Special);
      list(Binary);
      list(Unary);
      expression_.Refuse(term.Position,
                         "no function \"" + name + "\"; " + SuggestNames(name, names, "functions"));
    }
    const std::size_t wanted = Unary.contains(name) ? 1 : Binary.contains(name) ? 2 : Special.at(name);
    const bool takesMore = wanted == 0 || name == "min" || name == "max";
    if (term.Arguments < wanted || (term.Arguments > wanted && !takesMore)) {
      expression_.Refuse(term.Position, "\"" + name + "\" takes " + std::to_string(wanted) +
                                            (wanted == 1 ? " argument" : " arguments") + ", but has " +
                                            std::to_string(term.Arguments));
    }
  }

  Steps Call(const Term& term, std::vector<Value>& arguments) {
    CheckCall(term);
    const std::string& name = term.Text;
    Value& first = arguments.at(0);
    hasDirections_ = hasDirections_ || name == "vec";
    if (Unary.contains(name))
      return ForEach(first.GetSize(), [&](std::size_t i) { return Do(Unary.at(name), first.Steps[i]); });
    if (name == "mag" || name == "norm") {
      const IdComponent length =
          first.GetSize() == 1 ? Do(Op::Abs, first.Steps[0]) : Do(Op::Sqrt, Dot(first, first));
      if (name == "mag") return {length};
      const IdComponent divisor = Do(Op::Select, length, length, Number(1));
      return ForEach(first.GetSize(), [&](std::size_t i) { return Do(Op::Divide, first.Steps[i], divisor); });
    }
    if (name == "if") {
      const IdComponent condition = GetNumber(name, first);
      Match(name, arguments[1], arguments[2], true);
      return ForEach(arguments[1].GetSize(), [&](std::size_t i) {
        return Do(Op::Select, condition, arguments[1].Steps[i], arguments[2].Steps[i]);
      });
    }
    if (name == "dot") {
      Match(name, first, arguments[1], false);
      return {Dot(first, arguments[1])};
    }
    if (name == "cross") {
      for (Value& vector : arguments) {
        if (vector.GetSize() == 2) vector.Steps = LeavePlane(vector.Steps);
        if (vector.GetSize() != 3)
          expression_.Refuse(vector.Position, "\"cross\" needs a vector, but this is " + vector.Describe());
      }
      const auto product = [&](std::size_t i, std::size_t j) {
        return Do(Op::Multiply, first.Steps[i % 3], arguments[1].Steps[j % 3]);
      };
      return ForEach(
          3, [&](std::size_t i) { return Do(Op::Subtract, product(i + 1, i + 2), product(i + 2, i + 1)); });
    }
    for (const Value& next : std::span(arguments).subspan(1)) {
      if (name == "vec") {
        std::ranges::copy(next.Steps, std::back_inserter(first.Steps));
      } else {
        first.Steps = CallBinary(name, first, next);
      }
    }
    return first.Steps;
  }

  const Expression& expression_;
  std::span<const cont::Field> fields_;
  const cont::DataSet& data_;
  /// Whether a value of six components is a symmetric tensor.
  bool readsSymmetric_ = false;
  /// Whether anything with a direction is read or built.
  bool hasDirections_ = false;
  Program program_;
  std::map<std::tuple<Operation, IdComponent, IdComponent, IdComponent, UInt64>, IdComponent> known_;
};

}  // namespace

Program Compile(const Expression& expression, std::span<const cont::Field> fields,
                const cont::DataSet& data) {
  return Compiler(expression, fields, data).Run();
}

}  // namespace vizlet::derive
