// The steps of `streamlines`, in order. Each is a collective.
#pragma once

#include "Input.h"
#include "streamlines/Particle.h"

namespace vizlet::flow {

/// The arrays behind a `BlockPortal`, which says what they are.
struct Block {
  cont::ArrayHandleAnyValues<Vec3f_64> Velocities;
  cont::ArrayHandle<UInt8> Flags = {};
  cont::ArrayHandle<Id> CellIds = {};
  cont::ArrayHandle<Id> PointIds = {};
  bool IsBox = false;
  bool HasBaffles = false;
  bool IsAveraged = false;
};

/// Where lines are traced. The sampler also finds the neighbours' cells, so that at a seam it chooses as one
/// process would; the rank that owns the chosen cell takes the step.
struct Domain {
  cont::MeshSampler Sampler;
  std::vector<Block> Blocks;
  flow::Extent Extent;
};

/// The input's cells of one dimension, with the velocities of the parameter `field`.
Domain MakeDomain(const Input& input, const plugin::Arguments& arguments, IdComponent dimension);

/// For each place, the rank that holds it best; -1 if none does. Every rank passes the same places.
std::vector<int> FindOwners(const Domain& domain, const std::vector<Vec3f_64>& places);

/// The seeds that the parameters ask for, the same on every rank.
std::vector<Vec3f_64> PlaceSeeds(const Input& input, const Domain& domain,
                                 const plugin::Arguments& arguments);

/// A point of a line, `Step` steps after its seed or, if negative, before it.
struct Footprint {
  Id Seed;
  Id Step;
  Float64 Time;
};

/// Where and why one end of a line stopped.
struct LastStep {
  Id Seed;
  Id Sense;
  Id Steps;
  Ending End;
};

/// What one rank saw of the lines, in no particular order.
struct Tracks {
  cont::ArrayHandle<Vec3f_64> Places;
  cont::ArrayHandle<Footprint> Footprints;
  std::vector<LastStep> Ends;
};

/// Follows the blocks' velocities from each seed, in each of the senses.
Tracks Trace(const Domain& domain, const std::vector<Vec3f_64>& seeds, const std::vector<Id>& senses,
             const Limits& limits);

/// On the first rank, a polyline for each seed that has moved, with the blocks' fields along it.
cont::DataSet JoinTracks(const cont::MeshSampler& sampler, const Tracks& tracks, Id seedCount);

}  // namespace vizlet::flow
