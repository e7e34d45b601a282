// Each step runs over a batch of values, so that choosing it costs little and its loop is vectorized.
#include "calculator/Expression.h"

namespace vizlet::derive {
namespace {

struct RunBatch : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, WholeArrayIn steps, WholeArrayIn resultSteps,
                                ExecObject fields, WholeArrayIn points, WholeArrayOut results);

  Id Count;
  Id BatchSize;

  VIZLET_EXEC void operator()(Id batch, const auto& steps, const auto& resultSteps, const auto& fields,
                              const auto& points, const auto& results) const {
    Float64 rows[Program::MostSteps];
    const Id first = batch * BatchSize;
    const Id count = Min(BatchSize, Count - first);
    for (Id index = 0; index < steps.GetNumberOfValues(); ++index) {
      const Step step = steps.Get(index);
      Float64* out = rows + index * BatchSize;
      if (step.Does == Operation::Component) {
        const auto field = fields.Get(step.Operands[0]);
        const Id stride = field.GetNumberOfValues() == 1 ? 0 : 1;
        for (Id i = 0; i < count; ++i) out[i] = field.Get((first + i) * stride)[step.Operands[1]];
      } else if (step.Does == Operation::Coordinate) {
        for (Id i = 0; i < count; ++i) out[i] = points.Get(first + i)[step.Operands[0]];
      } else {
        Apply(step, rows, count, out);
      }
    }
    const Id components = resultSteps.GetNumberOfValues();
    for (Id component = 0; component < components; ++component) {
      const Float64* row = rows + resultSteps.Get(component) * BatchSize;
      for (Id i = 0; i < count; ++i) results.Set((first + i) * components + component, row[i]);
    }
  }

private:
  VIZLET_EXEC void Apply(const Step& step, const Float64* rows, Id count, Float64* __restrict out) const {
    const Float64* a = rows + step.Operands[0] * BatchSize;
    const Float64* b = rows + step.Operands[1] * BatchSize;
    const Float64* c = rows + step.Operands[2] * BatchSize;
    const auto each = [&](const auto& value) {
      for (Id i = 0; i < count; ++i) out[i] = static_cast<Float64>(value(i));
    };
    // clang-format off
    switch (step.Does) {
      case Operation::Select: return each([&](Id i) { return a[i] != 0 ? b[i] : c[i]; });
      case Operation::Add: return each([&](Id i) { return a[i] + b[i]; });
      case Operation::Subtract: return each([&](Id i) { return a[i] - b[i]; });
      case Operation::Multiply: return each([&](Id i) { return a[i] * b[i]; });
      case Operation::Divide: return each([&](Id i) { return a[i] / b[i]; });
      case Operation::Power: return each([&](Id i) { return Pow(a[i], b[i]); });
      case Operation::Modulo: return each([&](Id i) { return FMod(a[i], b[i]); });
      case Operation::Least: return each([&](Id i) { return IsNan(b[i]) ? b[i] : Min(a[i], b[i]); });
      case Operation::Greatest: return each([&](Id i) { return IsNan(b[i]) ? b[i] : Max(a[i], b[i]); });
      case Operation::Angle: return each([&](Id i) { return ATan2(a[i], b[i]); });
      case Operation::Less: return each([&](Id i) { return a[i] < b[i]; });
      case Operation::LessOrEqual: return each([&](Id i) { return a[i] <= b[i]; });
      case Operation::Equal: return each([&](Id i) { return a[i] == b[i]; });
      case Operation::Unequal: return each([&](Id i) { return a[i] != b[i]; });
      case Operation::And: return each([&](Id i) { return a[i] != 0 && b[i] != 0; });
      case Operation::Or: return each([&](Id i) { return a[i] != 0 || b[i] != 0; });
      case Operation::Negate: return each([&](Id i) { return -a[i]; });
      case Operation::Not: return each([&](Id i) { return a[i] == 0; });
      case Operation::Abs: return each([&](Id i) { return Abs(a[i]); });
      case Operation::Sign: return each([&](Id i) { return a[i] > 0 ? 1 : a[i] < 0 ? -1 : a[i]; });
      case Operation::Floor: return each([&](Id i) { return Floor(a[i]); });
      case Operation::Ceil: return each([&](Id i) { return Ceil(a[i]); });
      case Operation::Round: return each([&](Id i) { return Round(a[i]); });
      case Operation::IsNan: return each([&](Id i) { return IsNan(a[i]); });
      case Operation::Sqrt: return each([&](Id i) { return Sqrt(a[i]); });
      case Operation::Cbrt: return each([&](Id i) { return Cbrt(a[i]); });
      case Operation::Exp: return each([&](Id i) { return Exp(a[i]); });
      case Operation::Ln: return each([&](Id i) { return Log(a[i]); });
      case Operation::Log2: return each([&](Id i) { return Log2(a[i]); });
      case Operation::Log10: return each([&](Id i) { return Log10(a[i]); });
      case Operation::Sin: return each([&](Id i) { return Sin(a[i]); });
      case Operation::Cos: return each([&](Id i) { return Cos(a[i]); });
      case Operation::Tan: return each([&](Id i) { return Tan(a[i]); });
      case Operation::ASin: return each([&](Id i) { return ASin(a[i]); });
      case Operation::ACos: return each([&](Id i) { return ACos(a[i]); });
      case Operation::ATan: return each([&](Id i) { return ATan(a[i]); });
      case Operation::SinH: return each([&](Id i) { return SinH(a[i]); });
      case Operation::CosH: return each([&](Id i) { return CosH(a[i]); });
      case Operation::TanH: return each([&](Id i) { return TanH(a[i]); });
      default: return each([&](Id) { return step.Constant; });
    }
    // clang-format on
  }
};

}  // namespace

void Evaluate(const Program& program, const cont::CoordinateSystem& points,
              const cont::ArrayHandleAnyFloats& results) {
  const Id count = results.GetNumberOfValues() / std::ssize(program.Results);
  const Id batchSize = Min(Id{128}, Program::MostSteps / std::ssize(program.Steps));
  cont::Invoker{}(RunBatch{{}, count, batchSize}, cont::ArrayHandleIndex((count + batchSize - 1) / batchSize),
                  cont::make_ArrayHandle(program.Steps, CopyFlag::On),
                  cont::make_ArrayHandle(program.Results, CopyFlag::On), cont::FieldList(program.Inputs),
                  points.GetPoints(), results);
}

}  // namespace vizlet::derive
