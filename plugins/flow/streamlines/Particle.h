// One end of a streamline, which moves by Dormand and Prince's Runge-Kutta pair of orders 5 and 4.
//
// A step that leaves the mesh or crosses a wall is halved. Once it is short, the particle goes straight on to
// the wall, and ends there.
#pragma once

#include "streamlines/DormandPrince.h"
#include "streamlines/Passage.h"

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

/// It asks about one place after another, and keeps all that it knows in between. So it can
/// change rank in the middle of a step, and its path does not depend on how the mesh is shared out. Steps are
/// distances, not times, so slow flow costs no more than fast.
struct Particle {
  Id Seed = 0;
  /// 1 forward, and -1 backward.
  Id Sense = 1;
  /// It may be outside the mesh by the rounding of the coordinates. The foot is not.
  Vec3f_64 Place{0};
  Vec3f_64 Foot{0};
  /// -1 until it has been found at its seed.
  Id Steps = -1;
  Float64 Time = 0;
  Float64 Length = 0;
  Ending End = Ending::None;
  /// It wants a place that this rank lacks; every rank has been asked for that place.
  bool IsLost = false;
  bool WasOffered = false;

  /// The place that it asks about next.
  VIZLET_EXEC Vec3f_64 GetWanted() const {
    return Place + (Ahead.IsAsking() ? Ahead.GetWanted() : GetWay(Combine(Stage)));
  }

  /// Takes what is at the place that it wanted, and returns whether it has moved there.
  VIZLET_EXEC bool Take(const Site& site, const Limits& limits) {
    if (Ahead.IsAsking()) return Obstacle == Ending::None ? CheckStep(site, limits) : Land(site, limits);
    if (!site.IsFound() || (Stage == Last && site.IsPastEdge(Step))) return Retreat(Ending::Outside, limits);
    if (Stage == Last && !Ahead.IsOpen() && !site.Adjoins(Cell)) {
      Ahead = Passage::Between(Cell, site.GetCell(), site.Place - Place, Hair * CellLength);
      return false;
    }
    if (const Ending reason = ReadSlope(site, limits, Slopes[Stage]); reason != Ending::None)
      return Retreat(reason, limits);
    if (Stage > 0 && Stage < Last) {
      if (Dot(GetWay(Slopes[Stage]), GetWay(Slopes[0])) < 0.95) NoteCell(site.GetSides());
      ++Stage;
      return false;
    }
    const Vec3f_64 overhang = Stage == 0 ? Vec3f_64(0) : site.GetOverhang(Step);
    const Vec3f_64 sides = site.GetSides();
    NoteCell(sides);
    if (Stage == Last && !FinishStep(limits)) return false;

    Foot = site.GetFoot();
    Place = Foot + overhang;
    Cell = site.GetCell();
    Slopes[0] = Slopes[Stage];
    if (const Float64 length = GetLengthAlong(sides, GetWay(Slopes[0])); length > 0) CellLength = length;
    Retry(
        Min(Stage == 0 ? Infinity64() : Step, Min(limits.LongestStep * CellLength, limits.Length - Length)));
    ++Steps;
    End = Length >= limits.Length * (1 - 1e-12) ? Ending::Length
          : Time >= limits.Time * (1 - OnTime)  ? Ending::Time
          : Steps >= limits.Steps               ? Ending::Steps
          : Step > 0                            ? Ending::None
                                                : Ending::Stagnant;
    return true;
  }

  // The step under way. A slope is a unit direction, and then the time that a unit of length takes.
  IdComponent Stage = 0;
  bool MayGrow = true;
  Float64 Step = 0;
  CellName Cell = {};
  Float64 CellLength = 0;
  /// What the error is measured by: that length, or less where the step meets a far thinner cell.
  Float64 Scale = 0;
  Vec<Vec4f_64, 7> Slopes{};
  Passage Ahead = {};
  /// Once it is close to something, why it ends if that is no wall.
  Ending Obstacle = Ending::None;

private:
  static constexpr IdComponent Last = LastStage;
  /// In lengths of the cell: how near its steps get to an obstacle; the step that is taken whatever its
  /// error, since no step is free of error where the field has a kink; and how finely a wall is located.
  static constexpr Float64 Closest = 1e-3;
  static constexpr Float64 Shortest = 1e-2;
  static constexpr Float64 Hair = 1e-8;
  static constexpr Float64 OnTime = 1e-8;

  /// The move that leads to a stage; past the last, the difference between the two orders.
  VIZLET_EXEC Vec4f_64 Combine(IdComponent stage) const { return CombineSlopes(Slopes, stage) * Step; }

  VIZLET_EXEC bool Retry(Float64 step) {
    Step = step;
    Stage = 1;
    Scale = CellLength;
    if (Ahead.IsAsking() || Ahead.IsOpen()) Ahead = Passage();
    return false;
  }

  VIZLET_EXEC void NoteCell(const Vec3f_64& sides) {
    if (const Float64 length = GetLengthAlong(sides, GetWay(Slopes[0])); length > 0)
      Scale = Min(Scale, 4 * length);
  }

  /// Gives the reason if the site has no slope.
  VIZLET_EXEC Ending ReadSlope(const Site& site, const Limits& limits, Vec4f_64& slope) const {
    const Vec3f_64 velocity = site.GetVelocity() * static_cast<Float64>(Sense);
    const Float64 speed = Magnitude(velocity);
    if (!IsFinite(speed)) return Ending::NotFinite;
    if (speed <= limits.LeastSpeed) return Ending::Stagnant;
    slope = Vec4f_64(velocity[0], velocity[1], velocity[2], 1.0) * (1 / speed);
    return Ending::None;
  }

  /// It cannot go where it wanted: it tries half the step or, once it is close, looks for a wall. Returns
  /// false.
  VIZLET_EXEC bool Retreat(Ending reason, const Limits& limits) {
    MayGrow = false;
    if (Stage == 0) {
      End = reason;
    } else if (Step > Closest * CellLength) {
      Retry(Step / 2);
    } else {
      const Float64 reach = Min(2 * Step, Min(limits.Length - Length, (limits.Time - Time) / Slopes[0][3]));
      Ahead = Passage::Ahead(Cell, GetWay(Slopes[0]) * reach, Hair * CellLength);
      Obstacle = reason;
    }
    return false;
  }

  /// Takes a place between the ends of the step, where there may be a wall, or a thin layer with another
  /// flow. Returns false.
  [[gnu::noinline]] VIZLET_EXEC bool CheckStep(const Site& site, const Limits& limits) {
    Ahead.Take(site);
    if (Ahead.IsBlocked()) return Retreat(Ending::Outside, limits);
    Vec4f_64 slope;
    if (const Ending reason = ReadSlope(site, limits, slope); reason != Ending::None)
      return Retreat(reason, limits);
    if (Step <= Closest * Shortest * CellLength || IsLikeEnds(slope)) return false;
    MayGrow = false;
    return Retry(Step / 2);
  }

  /// Whether a slope is roughly between those at the two ends of the step.
  VIZLET_EXEC bool IsLikeEnds(const Vec4f_64& slope) const {
    const Vec4f_64& last = Slopes[Last - 1];
    const Vec4f_64 miss = slope - Min(Max(slope, Min(Slopes[0], last)), Max(Slopes[0], last));
    return Magnitude(GetWay(miss)) < 0.2 && Abs(miss[3]) < 0.2 * slope[3];
  }

  /// Takes a place on the way to the obstacle, and returns whether it has moved onto a wall.
  [[gnu::noinline]] VIZLET_EXEC bool Land(const Site& site, const Limits& limits) {
    if (!Ahead.IsBlocked()) {
      Ahead.Take(site);
      if (Ahead.IsOpen()) End = Obstacle;
      return false;
    }
    End = Ending::Outside;
    const Float64 distance = Magnitude(Ahead.GetWanted());
    if (!site.IsFound() || Magnitude(site.GetFoot() - Foot) <= Hair * CellLength + 2 * site.Extent.Rounding)
      return false;
    const Float64 speed = Magnitude(site.GetVelocity());
    Time = Min(Time + 2 * distance / (1 / Slopes[0][3] + (IsFinite(speed) ? speed : 0)), limits.Time);
    Foot = site.GetFoot();
    ++Steps;
    return true;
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
    const Float64 error = Max(Magnitude(GetWay(miss)), Abs(miss[3]) / slowest) / (limits.Error * Scale);
    const Float64 change = ChooseStepChange(error);
    const Float64 shortest = Shortest * Scale;
    if (error > 1 && Step > shortest) return Retry(Max(Step * change, shortest));
    // Flow that reverses within the shortest step runs into a point of rest.
    if (hasTurned) return Retreat(Ending::Stagnant, limits);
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
