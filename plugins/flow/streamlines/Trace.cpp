#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/ArrayHandleImplicit.h>
#include <vizlet/cont/Invoker.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Memory.h>
#include <vizlet/worklet/WorkletMapField.h>

#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;

/// A round moves so many particles, by so many steps in all. That bounds its memory and its tasks' time.
constexpr Id ParticlesPerRound = 1 << 14;
constexpr Id StepsPerRound = 1 << 19;

struct BlockPortal {
  VectorPortal Velocities;
  ArrayHandle<UInt8>::ReadPortalType Flags;

  VIZLET_EXEC bool IsOthers(Id cell) const {
    return Flags.GetNumberOfValues() > 0 && (Flags.Get(cell) & 1) != 0;
  }
};

struct Blocks : cont::ExecutionObjectBase {
  std::vector<Vectors> Velocities;
  std::vector<ArrayHandle<UInt8>> Flags;

  auto PrepareForExecution(cont::DeviceAdapterId device, cont::Token& token) const {
    std::vector<BlockPortal> portals;
    portals.reserve(Flags.size());
    for (std::size_t i = 0; i < Flags.size(); ++i)
      portals.push_back(
          {Velocities[i].PrepareForExecution(device, token), Flags[i].PrepareForInput(device, token)});
    return cont::make_ArrayHandleMove(std::move(portals)).PrepareForInput(device, token);
  }
};

/// Moves each particle until it ends, leaves this rank's share, or has filled its room for footprints.
struct Advance : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut particle, ExecObject sampler, ExecObject blocks,
                                WholeArrayOut places, WholeArrayOut footprints, FieldOut count);
  using ExecutionSignature = _6(InputIndex, _1, _2, _3, _4, _5);
  static constexpr bool HasVectorVariants = false;

  flow::Limits Limits;
  Id Room;
  /// Of a line's two particles, the one that leaves a footprint at the seed.
  Id SenseOfSeed;
  bool IsAlone;

  VIZLET_EXEC Id operator()(Id index, Particle& particle, const exec::MeshSampler& sampler,
                            const auto& blocks, const auto& places, const auto& footprints) const {
    exec::Sample sample;
    const auto measureCell = [&](const Vec3f_64& way) {
      return GetLengthAlong(sampler.GetCellBounds(sample), way);
    };
    Id count = 0;
    for (Id tries = 0; particle.End == Ending::None && count < Room && tries < 8 * Room; ++tries) {
      const Vec3f_64 wanted = particle.GetWanted();
      const bool isFound = sampler.Find(wanted, sample);
      particle.IsLost =
          !IsAlone && !particle.WasOffered && (!isFound || blocks.At(sample.Block).IsOthers(sample.Cell));
      particle.WasOffered = false;
      if (particle.IsLost) break;
      const bool hasMoved =
          isFound ? particle.Take(GetVelocity(sampler, sample, blocks.At(sample.Block).Velocities),
                                  wanted + sample.Offset, Limits, measureCell)
                  : particle.Retreat(Ending::Outside);
      if (!hasMoved || (particle.Steps == 0 && particle.Sense != SenseOfSeed)) continue;
      const Float64 time = particle.Sense > 0 ? particle.Time : 0 - particle.Time;
      places.Set(index * Room + count, particle.Place);
      footprints.Set(index * Room + count++, Footprint{particle.Seed, particle.Sense * particle.Steps, time});
    }
    return count;
  }

  /// On a surface, the part that lies in it; none where that is no more than rounding.
  VIZLET_EXEC static Vec3f_64 GetVelocity(const exec::MeshSampler& sampler, const exec::Sample& sample,
                                          const VectorPortal& vectors) {
    Vec3f_64 velocity(0);
    sampler.ForEachWeight(sample, [&](Id point, Float64 weight) { velocity += vectors.Get(point) * weight; });
    if (sample.Dimension == 3) return velocity;
    const Vec3f_64 along = velocity - sample.Normal * Dot(velocity, sample.Normal);
    return MagnitudeSquared(along) < 1e-12 * MagnitudeSquared(velocity) ? Vec3f_64(0) : along;
  }

  /// The longest way through a box in a direction, so that flow along a thin layer takes long steps.
  VIZLET_EXEC static Float64 GetLengthAlong(const Bounds& box, const Vec3f_64& way) {
    const Vec3f_64 sides = box.MaxCorner() - box.MinCorner();
    const Vec3f_64 rates = Abs(way) / Max(sides, Vec3f_64(1e-6 * Magnitude(sides)));
    return 1 / Max(rates[0], Max(rates[1], rates[2]));
  }
};

struct Pack : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn count, WholeArrayIn, WholeArrayIn, EmitOut, EmitOut);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);
  static constexpr bool HasVectorVariants = false;

  Id Room;

  VIZLET_EXEC void operator()(Id index, Id count, const auto& places, const auto& footprints,
                              auto& packedPlaces, auto& packedFootprints) const {
    packedPlaces(count, [&](Id i) { return places.Get(index * Room + i); });
    packedFootprints(count, [&](Id i) { return footprints.Get(index * Room + i); });
  }
};

/// Arrays one after the other, whatever their values are.
template <typename T>
class Pile {
public:
  void Add(const ArrayHandle<T>& array) {
    arrays_.emplace_back(cont::ScalarType::UInt8, 1, array.GetStorage().GetBuffer());
  }
  ArrayHandle<T> Join() const {
    return arrays_.empty() ? ArrayHandle<T>()
                           : cont::make_ArrayHandleOver<T>(cont::Concatenate(arrays_).GetBuffer());
  }

private:
  std::vector<cont::UnknownArrayHandle> arrays_;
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

Tracks Trace(const Domain& domain, const std::vector<Vectors>& velocities, const std::vector<Vec3f_64>& seeds,
             const std::vector<Id>& senses, const Limits& limits) {
  std::vector<Particle> waiting;
  const std::vector<int> owners = FindOwners(domain, seeds);
  for (std::size_t seed = 0; seed < seeds.size(); ++seed) {
    if (owners[seed] != comm::GetRank()) continue;
    for (const Id sense : senses)
      waiting.push_back(
          {.Seed = static_cast<Id>(seed), .Sense = sense, .Place = seeds[seed], .WasOffered = true});
  }

  const cont::Invoker invoke;
  Tracks tracks;
  Pile<Vec3f_64> allPlaces;
  Pile<Footprint> allFootprints;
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
    ArrayHandle<Vec3f_64> newPlaces;
    ArrayHandle<Footprint> newFootprints;
    invoke(Advance{{}, limits, room, senses.front(), comm::GetNumberOfRanks() == 1}, particles,
           domain.Sampler, Blocks{{}, velocities, domain.Flags}, places, footprints, counts);
    invoke(Pack{{}, room}, counts, places, footprints, newPlaces, newFootprints);
    allPlaces.Add(newPlaces);
    allFootprints.Add(newFootprints);
    total += newPlaces.GetNumberOfValues();
    cont::CheckFitsInMemory(256 * static_cast<Float64>(total),
                            "lines of " + std::to_string(total) + " points");
    for (const Particle& particle : particles.ReadSpan()) {
      if (particle.End != Ending::None) {
        tracks.Ends.push_back({particle.Seed, particle.Sense, Max(particle.Steps, Id{0}), particle.End});
      } else {
        (particle.IsLost ? lost : waiting).push_back(particle);
      }
    }
  }
  tracks.Places = allPlaces.Join();
  tracks.Footprints = allFootprints.Join();
  return tracks;
}

}  // namespace vizlet::flow
