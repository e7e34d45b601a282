// What a picture needs to know of a node beyond its surface.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <vizlet/cont/data/Field.h>
#include <vizlet/pipeline/Graph.h>

namespace vizlet::engine {

/// A point or a cell that a user picked.
struct Pin {
  std::size_t Block = 0;
  bool IsCell = false;
  /// `Index` is followed while the block has `Count` points or cells, as when it deforms. Otherwise the pin
  /// goes to what is nearest to `Position`.
  Id Index = 0;
  Id Count = 0;
  Vec3f_64 Position{0, 0, 0};

  bool operator==(const Pin&) const = default;
};

/// A place whose value is to be labelled.
struct Spot {
  enum class Rule : UInt8 { Least, Greatest, Pinned };

  pipeline::NodeId Node = 0;
  std::string Field;
  /// If the field is not there, it is looked for in the other place.
  cont::Field::Association Place = cont::Field::Association::Any;
  /// Below zero for the magnitude.
  IdComponent Component = 0;
  Rule Where = Rule::Greatest;
  Pin Pinned = {};
  /// The blocks that are left out.
  std::vector<std::size_t> Hidden = {};

  bool operator==(const Spot&) const = default;
};

/// What was found at a spot.
struct Mark {
  Spot Asked;
  /// The point, or the middle of the cell; and some others that have the same least or greatest value but for
  /// rounding, as in a symmetric part.
  std::vector<Vec3f_64> Positions;
  Float64 Value = 0;
};

struct Studies {
  /// The nodes whose ranges are wanted over all their time steps.
  std::set<pipeline::NodeId> OverTime;
  std::vector<Spot> Spots;

  bool operator==(const Studies&) const = default;
};

}  // namespace vizlet::engine
