// An expression on its way from text, through terms, to a program, and to values.
#pragma once

#include <span>

#include <vizlet/vizlet.h>

namespace vizlet::derive {

/// A number, a name, or a function or operator that takes the values before it.
struct Term {
  enum class Kind { Number, Name, Call };

  Kind Is = Kind::Call;
  /// Without its quotes.
  std::string Text;
  /// Where it starts in the expression, in bytes. An operator has no position.
  std::size_t Position = std::string::npos;
  Float64 Number = 0;
  /// What follows a name in brackets, or a quoted name after a dot.
  std::string Component = {};
  std::size_t Arguments = 0;
};

struct Expression {
  std::string Text;
  /// In postfix order.
  std::vector<Term> Terms = {};

  /// The expression, the place in it and the `problem`.
  std::string Describe(std::size_t position, const std::string& problem) const;
  /// Throws `ErrorUsage` with that.
  [[noreturn]] void Refuse(std::size_t position, const std::string& problem) const;
};

/// Refuses a text whose syntax is wrong.
Expression Parse(const std::string& text);

// clang-format off
enum class Operation : UInt8 {
  Constant, Component, Coordinate, Select,
  Add, Subtract, Multiply, Divide, Power, Modulo, Least, Greatest, Angle, Less, LessOrEqual, Equal, Unequal, And, Or,
  Negate, Not, Abs, Sign, Floor, Ceil, Round, IsNan, Sqrt, Cbrt, Exp, Ln, Log2, Log10,
  Sin, Cos, Tan, ASin, ACos, ATan, SinH, CosH, TanH
};
// clang-format on

/// One number for each point, cell or row.
struct Step {
  Operation Does;
  /// Earlier steps. For a component they are the input and which of its components; for a coordinate, the
  /// axis.
  IdComponent3 Operands{0};
  Float64 Constant = 0;
};

/// An expression with its vectors taken apart into numbers.
struct Program {
  /// As many as fit on a thread's stack.
  static constexpr IdComponent MostSteps = 4096;

  std::vector<Step> Steps;
  /// The step that gives each component of the result.
  std::vector<IdComponent> Results;
  /// The fields that it reads. One of a single value serves for every point, cell or row.
  std::vector<cont::Field> Inputs;
  bool UsesCoordinates = false;
  /// The result's, if it has no direction, as when principal values are scaled.
  std::vector<std::string> ComponentNames;
};

/// Refuses a name that is none of `fields`, a wrong call, and a vector in the wrong place. Of several fields
/// of one name, the first counts. Only a mesh has coordinates, and a plane for vectors of two components.
Program Compile(const Expression& expression, std::span<const cont::Field> fields, const cont::DataSet& data);

/// Runs the program for each of `results`' values, with a place from `points` for each.
void Evaluate(const Program& program, const cont::CoordinateSystem& points,
              const cont::ArrayHandleAnyFloats& results);

}  // namespace vizlet::derive
