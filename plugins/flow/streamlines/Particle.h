// One end of a streamline, which moves by Dormand and Prince's Runge-Kutta pair of orders 5 and 4.
#pragma once

#include <vizlet/core/MathConstants.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet::flow {

/// Why a particle stopped. The numbers are those of the output's fields.
enum class Ending : UInt8 { None, Outside, Stagnant, Length, Time, Steps, NotFinite };

/// How far and how finely particles go.
struct Limits {
  Float64 Length;
  Float64 Time;
  Id Steps;
  Float64 LeastSpeed;
  /// These two are in lengths of the cell.
  Float64 LongestStep;
  Float64 Error;
};

/// It asks for the velocity at one place after another, and keeps all that it knows in between. So it can
/// change rank in the middle of a step, and its path does not depend on how the mesh is shared out. Steps are
/// distances, not times, so slow flow costs no more than fast.
struct Particle {
  Id Seed = 0;
  /// 1 forward, and -1 backward.
  Id Sense = 1;
  Vec3f_64 Place{0};
  /// -1 until it has been found at its seed.
  Id Steps = -1;
  Float64 Time = 0;
  Float64 Length = 0;
  Ending End = Ending::None;
  /// It wants a place that this rank lacks; every rank has been asked for that place.
  bool IsLost = false;
  bool WasOffered = false;

  /// Where it needs the velocity next.
  VIZLET_EXEC Vec3f_64 GetWanted() const { return Place + GetWay(Combine(Stage)); }

  /// Takes the velocity at `place`, which is the one wanted or the nearest in the mesh, and returns whether
  /// the particle has moved there. `measureCell(direction)` gives the length of the cell.
  VIZLET_EXEC bool Take(const Vec3f_64& velocity, const Vec3f_64& place, const Limits& limits,
                        const auto& measureCell) {
    const Float64 speed = Magnitude(velocity);
    if (!IsFinite(speed)) return Retreat(Ending::NotFinite);
    if (speed <= limits.LeastSpeed) return Retreat(Ending::Stagnant);
    Slopes[Stage] = Vec4f_64(velocity[0], velocity[1], velocity[2], 1.0) * (1 / speed);
    for (IdComponent k = 0; k < 3; ++k) Slopes[Stage][k] *= static_cast<Float64>(Sense);
    if (Stage > 0 && Stage < Last) return ++Stage, false;
    if (Stage == Last && !FinishStep(limits)) return false;

    Place = place;
    Slopes[0] = Slopes[Stage];
    if (const Float64 length = measureCell(GetWay(Slopes[0])); length > 0) CellLength = length;
    Step =
        Min(Stage == 0 ? Infinity64() : Step, Min(limits.LongestStep * CellLength, limits.Length - Length));
    Stage = 1;
    ++Steps;
    End = Length >= limits.Length * (1 - 1e-12) ? Ending::Length
          : Time >= limits.Time * (1 - OnTime)  ? Ending::Time
          : Steps >= limits.Steps               ? Ending::Steps
          : Step > 0                            ? Ending::None
                                                : Ending::Stagnant;
    return true;
  }

  /// It cannot go where it wanted: it tries half the step, and ends once it is close. Returns false.
  VIZLET_EXEC bool Retreat(Ending reason) {
    if (Stage == 0 || Step <= Closest * CellLength) End = reason;
    MayGrow = false;
    return Retry(Step / 2);
  }

  // The step under way. A slope is a unit direction, and then the time that a unit of length takes.
  IdComponent Stage = 0;
  bool MayGrow = true;
  Float64 Step = 0;
  Float64 CellLength = 0;
  Vec<Vec4f_64, 7> Slopes{};

private:
  static constexpr IdComponent Last = 6;
  /// In lengths of the cell: how near it gets to an obstacle, and the step that is taken whatever its error,
  /// since no step is free of error where the field has a kink.
  static constexpr Float64 Closest = 1e-3;
  static constexpr Float64 Shortest = 1e-2;
  static constexpr Float64 OnTime = 1e-8;

  VIZLET_EXEC static Vec3f_64 GetWay(const Vec4f_64& slope) { return {slope[0], slope[1], slope[2]}; }

  /// The move that leads to a stage; past the last, the difference between the two orders.
  VIZLET_EXEC Vec4f_64 Combine(IdComponent row) const {
    static constexpr Float64 tableau[8][7] = {
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
        {71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40}};
    Vec4f_64 sum(0);
    for (IdComponent i = 0; i < row; ++i) sum += Slopes[i] * tableau[row][i];
    return sum * Step;
  }

  VIZLET_EXEC bool Retry(Float64 step) {
    Step = step;
    Stage = 1;
    return false;
  }

  /// Whether the step is good enough. Either way it chooses the next one.
  VIZLET_EXEC bool FinishStep(const Limits& limits) {
    Float64 quickest = Infinity64();
    Float64 slowest = 0;
    bool hasTurned = false;
    for (IdComponent i = 0; i <= Last; ++i) {
      quickest = Min(quickest, Slopes[i][3]);
      slowest = Max(slowest, Slopes[i][3]);
      hasTurned = hasTurned || Dot(GetWay(Slopes[i]), GetWay(Slopes[0])) < 0;
    }
    const Vec4f_64 miss = Combine(Last + 1);
    const Float64 error = Max(Magnitude(GetWay(miss)), Abs(miss[3]) / slowest) / (limits.Error * CellLength);
    const Float64 change = error > 0 ? Clamp(0.9 * Pow(error, -0.2), 0.2, 4) : 4;
    const Float64 shortest = Shortest * CellLength;
    if (error > 1 && Step > shortest) return Retry(Max(Step * change, shortest));
    // Flow that reverses within the shortest step runs into a point of rest.
    if (hasTurned) return Retreat(Ending::Stagnant);
    const Float64 taken = Clamp(Combine(Last)[3], Step * quickest, Step * slowest);
    if (Time + taken > limits.Time * (1 + OnTime)) return Retry(Step * (limits.Time - Time) / taken);
    Time += taken;
    Length += Step;
    Step = MayGrow ? Max(Step * change, Min(2 * Step, shortest)) : Step;
    MayGrow = true;
    return true;
  }
};

}  // namespace vizlet::flow
