// Finds out whether a wall lies across a straight way, however thin it is.
//
// The way is open if it leads through a chain of cells that have faces in common. Where two places on it are
// not known to be so joined, the place between them is looked up, and so on. That ends in a chain, in a place
// outside the mesh, or in two cells a hair apart, which are then compared: see `Bank`. It asks only where
// places are, so it serves cells of any shape, and can change rank between any two questions.
#pragma once

#include "streamlines/Site.h"

namespace vizlet::flow {

class Passage {
public:
  Passage() = default;

  /// For a way between two known cells. It tells only whether there is a wall. `hair` is a distance.
  VIZLET_EXEC static Passage Between(const CellName& from, const CellName& to, const Vec3f_64& way,
                                     Float64 hair) {
    Passage passage = Ahead(from, way, hair);
    passage.phase_ = Phase::Halving;
    passage.locatesWall_ = false;
    passage.far_ = passage.goal_ = {1, to};
    return passage;
  }

  /// For a way into the unknown. It also finds the last place before the first wall.
  VIZLET_EXEC static Passage Ahead(const CellName& from, const Vec3f_64& way, Float64 hair) {
    Passage passage;
    passage.phase_ = Phase::AtGoal;
    passage.way_ = way;
    passage.length_ = Magnitude(way);
    passage.hair_ = hair;
    passage.near_ = {0, from};
    return passage;
  }

  VIZLET_EXEC bool IsOpen() const { return phase_ == Phase::Open; }
  VIZLET_EXEC bool IsBlocked() const { return phase_ == Phase::Blocked; }
  /// Whether there is a place for `GetWanted` to give.
  VIZLET_EXEC bool IsAsking() const { return phase_ != Phase::Unused && !IsOpen(); }

  /// The place to look up next, as seen from the start; once it `IsBlocked`, the last before the wall.
  VIZLET_EXEC Vec3f_64 GetWanted() const { return way_ * GetShare(); }

  VIZLET_EXEC void Take(const Site& site) {
    // Blocks that overlap could pass a place to and fro.
    if (++questions_ > MostQuestions) {
      phase_ = Phase::Blocked;
    } else if (phase_ == Phase::AtNear && site.IsFound()) {
      bank_ = site.GetBank(way_);
      phase_ = Phase::AtFar;
    } else if (phase_ == Phase::AtFar && site.IsFound() && !bank_.IsWalledOff(site.GetBank(way_))) {
      PassFar();
    } else if (phase_ == Phase::Halving || phase_ == Phase::AtGoal) {
      Narrow(site);
    } else {
      phase_ = Phase::Blocked;
    }
  }

private:
  enum class Phase : UInt8 { Unused, AtGoal, Halving, AtNear, AtFar, Open, Blocked };

  /// A place on the way, which runs from 0 to 1.
  struct Stop {
    Float64 Share = 1;
    CellName Cell = {};
  };

  static constexpr IdComponent MostQuestions = 4096;

  VIZLET_EXEC Float64 GetShare() const {
    if (phase_ == Phase::Halving) return (near_.Share + far_.Share) / 2;
    // A place exactly on a baffle is in the cells on both sides, so the banks are looked for a little away.
    if (phase_ == Phase::AtNear) return near_.Share - 4 * hair_ / length_;
    if (phase_ == Phase::AtFar) return far_.Share + 4 * hair_ / length_;
    return phase_ == Phase::AtGoal ? far_.Share : near_.Share;
  }

  VIZLET_EXEC void Narrow(const Site& site) {
    // Between two cells, the sampler's leeway bridges what rounding has left open.
    const bool isOutside = far_.Cell.IsOutside() ? site.IsPastEdge(0) : !site.IsFound();
    const Stop stop{GetShare(), isOutside ? CellName{} : site.GetCell()};
    if (phase_ == Phase::AtGoal) goal_ = stop;
    if (isOutside && !locatesWall_) {
      phase_ = Phase::Blocked;
    } else if (isOutside || !site.Adjoins(near_.Cell)) {
      far_ = stop;
      ChooseQuestion();
    } else if (site.Adjoins(goal_.Cell)) {
      phase_ = Phase::Open;
    } else if (site.Adjoins(far_.Cell)) {
      PassFar();
    } else {
      near_ = stop;
      ChooseQuestion();
    }
  }

  VIZLET_EXEC void PassFar() {
    near_ = far_;
    far_ = goal_;
    ChooseQuestion();
  }

  VIZLET_EXEC void ChooseQuestion() {
    phase_ = near_.Cell == goal_.Cell                       ? Phase::Open
             : (far_.Share - near_.Share) * length_ > hair_ ? Phase::Halving
             : far_.Cell.IsOutside()                        ? Phase::Blocked
                                                            : Phase::AtNear;
  }

  Phase phase_ = Phase::Unused;
  bool locatesWall_ = true;
  IdComponent questions_ = 0;
  Vec3f_64 way_{0};
  Float64 length_ = 0;
  Float64 hair_ = 0;
  /// The way is open up to `near_`, and in doubt from there to `far_`.
  Stop near_;
  Stop far_;
  Stop goal_;
  Bank bank_;
};

}  // namespace vizlet::flow
