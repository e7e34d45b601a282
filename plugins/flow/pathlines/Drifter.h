// A particle in a flow that changes. Its steps are times, unlike a streamline's, since the flow may rest and
// start again. A step that leaves the mesh or crosses a wall is halved, until the particle is at the wall.
#pragma once

#include "streamlines/Particle.h"

namespace vizlet::flow {

/// The mesh and velocities of one time step.
struct Moment {
  const exec::MeshSampler& Sampler;
  const exec::ArrayPortalBasic<const BlockPortal>& Blocks;
  const flow::Extent& Extent;
  /// The hint for the next search.
  exec::Sample Sample = {};

  /// The site is valid until the next search.
  VIZLET_EXEC Site Find(const Vec3f_64& place) {
    Sampler.Find(place, Sample);
    return {Sampler, Blocks, Extent, Sample, place};
  }

  /// Whether a wall lies on the straight way between two places that are both in the mesh.
  VIZLET_EXEC bool HasWall(const Vec3f_64& from, const Vec3f_64& to, Float64 hair) {
    const CellName first = Find(from).GetCell();
    const Site end = Find(to);
    if (first.IsOutside() || !end.IsFound() || end.Adjoins(first)) return false;
    Passage passage = Passage::Between(first, end.GetCell(), to - from, hair);
    while (passage.IsAsking() && !passage.IsBlocked()) passage.Take(Find(from + passage.GetWanted()));
    return passage.IsBlocked();
  }
};

/// The flow at one place, between two time steps.
struct Gust {
  bool IsFound = false;
  /// At the earlier and the later step. Where the mesh has moved, and only one holds the place, both are
  /// its.
  Vec<Vec3f_64, 2> Velocities{Vec3f_64(0)};
  /// As `Site` gives them.
  Vec3f_64 Foot{0};
  Vec3f_64 Overhang{0};
  Vec3f_64 Sides{0};
};

/// The time from one step to the next, through which the velocity at each place changes linearly.
struct Interval {
  Moment Ends[2];
  Range Times;

  /// For a place that is reached by a move of `distance`.
  VIZLET_EXEC Gust Look(const Vec3f_64& place, Float64 distance) {
    Gust gust;
    for (Moment& moment : Ends) {
      const Site site = moment.Find(place);
      if (distance > 0 ? site.IsPastEdge(distance) : !site.IsFound()) continue;
      gust.Velocities[1] = site.GetVelocity();
      if (gust.IsFound) break;
      gust = {true, Vec<Vec3f_64, 2>(gust.Velocities[1]), site.GetFoot(),
              distance > 0 ? site.GetOverhang(distance) : Vec3f_64(0), site.GetSides()};
    }
    return gust;
  }

  /// The velocity, and then the rate of time.
  VIZLET_EXEC Vec4f_64 GetSlope(const Gust& gust, Float64 time) const {
    const Vec3f_64 velocity = gust.Velocities[0] + (gust.Velocities[1] - gust.Velocities[0]) *
                                                       ((time - Times.Min) / Times.Length());
    return {velocity[0], velocity[1], velocity[2], 1.0};
  }
};

struct Drifter {
  Id Seed = 0;
  Vec3f_64 Place{0};
  Float64 Time = 0;
  /// -1 until it has been found at its seed.
  Id Steps = -1;
  Ending End = Ending::None;

  /// Moves until the time `until` or its end, and calls `mark(foot)` at its seed and after each step.
  VIZLET_EXEC void Drift(Interval& flow, Float64 until, const Limits& limits,
                         const std::invocable<Vec3f_64> auto& mark) {
    Gust here = flow.Look(Place, 0);
    if (!here.IsFound) {
      End = Ending::Outside;
      return;
    }
    if (Steps < 0) {
      Steps = 0;
      Place = here.Foot;
      mark(here.Foot);
    }
    bool mayGrow = true;
    for (Float64 step = Infinity64(); End == Ending::None && Time < until;) {
      const bool isLaterFaster = MagnitudeSquared(here.Velocities[1]) > MagnitudeSquared(here.Velocities[0]);
      const Vec3f_64 fastest = here.Velocities[isLaterFaster ? 1 : 0];
      const Float64 speed = Magnitude(fastest);
      if (!IsFinite(ReduceSum(here.Velocities[0] + here.Velocities[1]))) {
        End = Ending::NotFinite;
        return;
      }
      const Float64 along = speed > 0 ? GetLengthAlong(here.Sides, fastest / speed) : 0;
      const Float64 length = along > 0 ? along : Magnitude(here.Sides);
      // The time in which the flow crosses the cell, or all that there is.
      const Float64 crossing = along > 0 ? Min(length / speed, flow.Times.Length() / limits.LongestStep)
                                         : flow.Times.Length() / limits.LongestStep;
      step = Min(Min(step, limits.LongestStep * crossing), until - Time);

      const Trial trial = Try(flow, here, step, length);
      if (trial.Obstacle != Ending::None) {
        if (step <= Closest * crossing) End = trial.Obstacle;
        step /= 2;
        mayGrow = false;
        continue;
      }
      const Float64 error = trial.Miss / (limits.Error * length);
      if (error > 1 && step > Shortest * crossing) {
        step = Max(step * ChooseStepChange(error), Shortest * crossing);
        continue;
      }
      here = trial.There;
      Place = here.Foot + here.Overhang;
      Time = step < until - Time ? Time + step : until;
      if (++Steps >= limits.Steps) End = Ending::Steps;
      mark(here.Foot);
      if (mayGrow) step = Max(step * ChooseStepChange(error), Min(2 * step, Shortest * crossing));
      mayGrow = true;
    }
  }

private:
  /// In times to cross the cell: how near it gets to an obstacle, and the step that is taken whatever its
  /// error, since no step is free of error where the field has a kink.
  static constexpr Float64 Closest = 1e-6;
  static constexpr Float64 Shortest = 1e-2;

  struct Trial {
    Ending Obstacle = Ending::None;
    Gust There = {};
    /// The distance between the ends that the two orders give.
    Float64 Miss = 0;
  };

  VIZLET_EXEC Trial Try(Interval& flow, const Gust& here, Float64 step, Float64 cellLength) const {
    Vec<Vec4f_64, LastStage + 1> slopes(flow.GetSlope(here, Time));
    Gust there;
    for (IdComponent stage = 1; stage <= LastStage; ++stage) {
      const Vec4f_64 move = CombineSlopes(slopes, stage) * step;
      there = flow.Look(Place + GetWay(move), stage == LastStage ? Magnitude(GetWay(move)) : 0);
      if (!there.IsFound) return {Ending::Outside};
      slopes[stage] = flow.GetSlope(there, Time + move[3]);
      if (!IsFinite(ReduceSum(slopes[stage]))) return {Ending::NotFinite};
    }
    for (Moment& moment : flow.Ends) {
      if (moment.HasWall(here.Foot, there.Foot, 1e-8 * cellLength)) return {Ending::Outside};
    }
    return {Ending::None, there, Magnitude(GetWay(CombineSlopes(slopes, LastStage + 1))) * step};
  }
};

}  // namespace vizlet::flow
