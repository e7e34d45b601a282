// The steps of `streamlines`, in order, most of which `pathlines` takes too. Each is a collective.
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

/// Gives a worklet a `BlockPortal` for each block.
struct BlockPortals : cont::ExecutionObjectBase {
  const std::vector<Block>& All;

  auto PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    const auto read = [&](const auto& array) { return array.PrepareForInput(device, token); };
    std::vector<BlockPortal> portals;
    portals.reserve(All.size());
    for (const Block& block : All) {
      portals.push_back({read(block.Velocities), read(block.Flags), read(block.CellIds), read(block.PointIds),
                         block.IsBox, block.HasBaffles, block.IsAveraged});
    }
    return read(cont::make_ArrayHandleMove(std::move(portals)));
  }
};

/// Where lines are traced. The sampler also finds the neighbours' cells, so that at a seam it chooses as one
/// process would; the rank that owns the chosen cell takes the step.
struct Domain {
  cont::MeshSampler Sampler;
  std::vector<Block> Blocks;
  flow::Extent Extent;
};

/// The velocity and the seeds, then a filter's `own` parameters, then those of the steps' size.
plugin::ParameterList ListTracingParameters(const plugin::ParameterList& own);

/// The limits that the parameters `time`, `steps`, `step` and `tolerance` set, with none on length or speed.
Limits ReadLimits(const plugin::Arguments& arguments);

/// The input's cells of the highest dimension, with the velocities of the parameter `field`. Refuses lines
/// and points.
Domain MakeDomain(const Input& input, const plugin::Arguments& arguments);

/// For each place, the rank that holds it best; -1 if none does. Every rank passes the same places.
std::vector<int> FindOwners(const Domain& domain, const std::vector<Vec3f_64>& places);

/// The seeds that the parameters ask for, the same on every rank.
std::vector<Vec3f_64> PlaceSeeds(const Input& input, const Domain& domain,
                                 const plugin::Arguments& arguments);

/// `count` places that are spread evenly over the faces or lines of `source`, or chosen evenly among its
/// points if it has solids or no cells. A count of 0 gives every point. It is no collective.
std::vector<Vec3f_64> SpreadSeeds(const cont::DataTree& source, Id count);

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

/// Throws `ErrorBadAllocation` if lines of so many points would not fit in memory. It is no collective.
inline void CheckLinesFit(Id points) {
  cont::CheckFitsInMemory(256 * static_cast<Float64>(points),
                          "lines of " + std::to_string(points) + " points");
}

/// Points with these fields, in the domain's precision. It is no collective.
cont::DataSet MakeSamples(const Domain& domain, const cont::ArrayHandle<Vec3f_64>& places,
                          const std::vector<cont::Field>& fields);

/// On the first rank, a polyline for each seed that has moved. `own` has a point for each footprint.
cont::DataSet JoinTracks(const cont::DataSet& own, const cont::ArrayHandle<Footprint>& ownFootprints,
                         const std::vector<LastStep>& ownEnds, Id seedCount);

/// All those steps, for one time step's flow. A `length` or `leastSpeed` of 0 is chosen to suit the data.
cont::DataSet TraceSteadyFlow(const cont::DataTree& tree, const plugin::Arguments& arguments,
                              const std::vector<Id>& senses, Float64 length, Float64 leastSpeed);

}  // namespace vizlet::flow
