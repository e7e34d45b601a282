// Particles move in rounds. In each, a rank advances those that it holds, and packs the footprints that they
// leave. The ranks then hand over the particles that want a place in another's share.
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;

/// A round moves so many particles, by so many steps in all. That bounds its memory and its tasks' time.
constexpr Id ParticlesPerRound = 1 << 14;
constexpr Id StepsPerRound = 1 << 19;

/// Moves each particle until it ends, leaves this rank's share, or has filled its room for footprints.
struct Advance : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut particle, ExecObject sampler, ExecObject blocks,
                                WholeArrayOut places, WholeArrayOut footprints, FieldOut count);
  using ExecutionSignature = _6(InputIndex, _1, _2, _3, _4, _5);

  flow::Limits Limits;
  flow::Extent Extent;
  Id Room;
  /// Of a line's two particles, the one that leaves a footprint at the seed.
  Id SenseOfSeed;
  bool IsAlone;

  VIZLET_EXEC Id operator()(Id index, Particle& particle, const exec::MeshSampler& sampler,
                            const auto& blocks, const auto& places, const auto& footprints) const {
    // Each is the hint for the next search of its kind.
    exec::Sample ofStages;
    exec::Sample ofPassage;
    Id count = 0;
    for (Id tries = 0; particle.End == Ending::None && count < Room && tries < 8 * Room; ++tries) {
      const Vec3f_64 wanted = particle.GetWanted();
      exec::Sample& sample = particle.Ahead.IsAsking() ? ofPassage : ofStages;
      sampler.Find(wanted, sample);
      const Site site{sampler, blocks, Extent, sample, wanted};
      // Beyond a baffle or a hanging node may be another rank's cell, of which there is no ghost. The search
      // for a wall may have led to the rank of a block that overlaps, so the last place is offered too.
      particle.IsLost =
          !IsAlone && !particle.WasOffered &&
          (site.IsPastEdge(0) || blocks.At(sample.Block).IsOthers(sample.Cell) || particle.Ahead.IsBlocked());
      particle.WasOffered = false;
      if (particle.IsLost) break;
      const bool hasMoved = particle.Take(site, Limits);
      if (!hasMoved || (particle.Steps == 0 && particle.Sense != SenseOfSeed)) continue;
      const Float64 time = particle.Sense > 0 ? particle.Time : 0 - particle.Time;
      places.Set(index * Room + count, particle.Foot);
      footprints.Set(index * Room + count++, Footprint{particle.Seed, particle.Sense * particle.Steps, time});
    }
    return count;
  }
};

struct Pack : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn count, WholeArrayIn, WholeArrayIn, EmitOut, EmitOut);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  Id Room;

  VIZLET_EXEC void operator()(Id index, Id count, const auto& places, const auto& footprints,
                              auto& packedPlaces, auto& packedFootprints) const {
    packedPlaces(count, [&](Id i) { return places.Get(index * Room + i); });
    packedFootprints(count, [&](Id i) { return footprints.Get(index * Room + i); });
  }
};

/// Hands each lost particle to the rank that has the place it wants. One that no rank has stays where it is.
/// Returns whether any rank has a particle left.
bool HandOver(const Domain& domain, const std::vector<Particle>& lost, std::vector<Particle>& waiting) {
  std::vector<Vec3f_64> wanted(lost.size());
  std::ranges::transform(lost, wanted.begin(), &Particle::GetWanted);
  std::vector<Vec3f_64> places;
  std::size_t next = 0;
  bool isBusy = false;
  for (int rank = 0; const auto& [asked, hasMore] : comm::AllGather(std::pair(wanted, !waiting.empty()))) {
    if (rank++ == comm::GetRank()) next = places.size();
    places.insert(places.end(), asked.begin(), asked.end());
    isBusy = isBusy || hasMore;
  }
  if (places.empty()) return isBusy;
  const std::vector<int> owners = FindOwners(domain, places);
  std::map<int, std::vector<Particle>> outgoing;
  for (const Particle& particle : lost) {
    const int owner = owners[next++];
    outgoing[owner < 0 ? comm::GetRank() : owner].emplace_back(particle).WasOffered = true;
  }
  for (const auto& [rank, particles] : comm::Exchange(outgoing))
    waiting.insert(waiting.end(), particles.begin(), particles.end());
  return true;
}

}  // namespace

Tracks Trace(const Domain& domain, const std::vector<Vec3f_64>& seeds, const std::vector<Id>& senses,
             const Limits& limits) {
  std::vector<Particle> waiting;
  const std::vector<int> owners = FindOwners(domain, seeds);
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
    if (owners[seed] != comm::GetRank()) continue;
    for (const Id sense : senses)
      waiting.push_back(
          {.Seed = static_cast<Id>(seed), .Sense = sense, .Place = seeds[seed], .WasOffered = true});
  }

  const cont::Invoker invoke;
  std::vector<LastStep> ends;
  std::vector<ArrayHandle<Vec3f_64>> allPlaces;
  std::vector<ArrayHandle<Footprint>> allFootprints;
  const auto places = cont::AllocateArrayHandle<Vec3f_64>(StepsPerRound);
  const auto footprints = cont::AllocateArrayHandle<Footprint>(StepsPerRound);
  Id total = 0;
  for (std::vector<Particle> lost; HandOver(domain, std::exchange(lost, {}), waiting);) {
    const Id count = Min(std::ssize(waiting), ParticlesPerRound);
    if (count == 0) continue;
    const auto particles = cont::make_ArrayHandleMove(std::vector(waiting.end() - count, waiting.end()));
    waiting.erase(waiting.end() - count, waiting.end());
    const Id room = Min(StepsPerRound / count, Id{1024});
    ArrayHandle<Id> counts;
    invoke(Advance{{}, limits, domain.Extent, room, senses.front(), comm::GetNumberOfRanks() == 1}, particles,
           domain.Sampler, BlockPortals{{}, domain.Blocks}, places, footprints, counts);
    invoke(Pack{{}, room}, counts, places, footprints, allPlaces.emplace_back(),
           allFootprints.emplace_back());
    CheckLinesFit(total += allPlaces.back().GetNumberOfValues());
    for (const Particle& particle : particles.ReadSpan()) {
      if (particle.End != Ending::None) {
        ends.push_back({particle.Seed, particle.Sense, Max(particle.Steps, Id{0}), particle.End});
      } else {
        (particle.IsLost ? lost : waiting).push_back(particle);
      }
    }
  }
  return {cont::Concatenate(allPlaces), cont::Concatenate(allFootprints), std::move(ends)};
}

}  // namespace vizlet::flow
