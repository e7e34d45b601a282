#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

/// Halton's sequence, which fills the unit cube evenly however early it is cut off.
Vec3f_64 GetHaltonPoint(Id index) {
  Vec3f_64 point(0);
  for (IdComponent axis = 0; const Id base : {2, 3, 5}) {
    Float64 unit = 1;
    for (Id rest = index; rest > 0; rest /= base)
      point[axis] += (unit /= static_cast<Float64>(base)) * static_cast<Float64>(rest % base);
    ++axis;
  }
  return point;
}

/// The first places in the box that are in the sphere and in the mesh. A surface takes many tries.
std::vector<Vec3f_64> Scatter(Id count, const Bounds& box, const plugin::Sphere& sphere,
                              const Domain& domain) {
  std::vector<Vec3f_64> seeds;
  const Id mostTries = Max(Id{1} << 19, 64 * count);
  for (Id tries = 0; std::ssize(seeds) < count && tries < mostTries;) {
    std::vector<Vec3f_64> places;
    for (const Id end = tries + Min(tries + count, Id{1} << 16); tries < end; ++tries) {
      const Vec3f_64 place =
          box.MinCorner() + GetHaltonPoint(tries + 1) * (box.MaxCorner() - box.MinCorner());
      if (Magnitude(place - sphere.Center) <= sphere.Radius) places.push_back(place);
    }
    const std::vector<int> owners = FindOwners(domain, places);
    for (std::size_t i = 0; i < places.size() && std::ssize(seeds) < count; ++i) {
      if (owners[i] >= 0) seeds.push_back(places[i]);
    }
  }
  return seeds;
}

}  // namespace

std::vector<int> FindOwners(const Domain& domain, const std::vector<Vec3f_64>& places) {
  /// The lowest wins.
  struct Offer {
    int Lack = 0;
    Float64 SquaredDistance = 0;
    Id Block = 0;
    Id Cell = 0;
    bool IsOthers = false;
    int Rank = -1;

    auto operator<=>(const Offer&) const = default;  // NOLINT(modernize-use-nullptr)
  };
  const auto sources = cont::AllocateArrayHandle<cont::SampleSource>(std::ssize(places));
  const auto grades =
      cont::GradePlaces(domain.Sampler, cont::make_CoordinateSystem("places", places), sources);
  std::vector<Offer> offers(places.size());
  std::ranges::transform(
      grades.ReadSpan(), sources.ReadSpan(), offers.begin(), [&](UInt8 grade, const auto& found) {
        if (grade == 0) return Offer{};
        const Block& block = domain.Blocks.data()[found.Block];
        const std::span<const UInt8> flags = block.Flags.ReadSpan();
        const std::span<const Id> ids = block.CellIds.ReadSpan();
        const bool isOthers = !flags.empty() && (flags.data()[found.Cell] & 1) != 0;
        const Id cell = ids.empty() ? found.Cell : ids.data()[found.Cell];
        return Offer{-grade, found.SquaredDistance, found.Block, cell, isOthers, comm::GetRank()};
      });
  offers = comm::AllReduceEach(offers, std::ranges::min);
  std::vector<int> owners(places.size());
  std::ranges::transform(offers, owners.begin(), &Offer::Rank);
  return owners;
}

std::vector<Vec3f_64> PlaceSeeds(const Input& input, const Domain& domain,
                                 const plugin::Arguments& arguments) {
  const std::string& from = arguments.GetText("from");
  const Id given = arguments.GetInteger("count");
  const Id count = given > 0 || from == "input" ? given : 50;
  cont::CheckFitsInMemory(2 * sizeof(Particle) * static_cast<Float64>(count),
                          "tracing " + std::to_string(count) + " seeds");
  if (from == "input") return SpreadSeeds(arguments.GetInput("seeds"), count);
  std::vector<Vec3f_64> seeds;
  if (from == "line") {
    const plugin::Line line = arguments.GetLine("line");
    for (Id i = 0; i < count; ++i) {
      const Float64 share = count == 1 ? 0.5 : static_cast<Float64>(i) / static_cast<Float64>(count - 1);
      seeds.push_back(line.Start + (line.End - line.Start) * share);
    }
    return seeds;
  }
  if (!input.GetBounds().IsNonEmpty()) return seeds;
  if (from == "everywhere") return Scatter(count, input.GetBounds(), {Vec3f_64(0), Infinity64()}, domain);
  const plugin::Sphere sphere = arguments.GetSphere("sphere");
  if (sphere.Radius == 0) return {sphere.Center};
  const Vec3f_64 reach(sphere.Radius);
  const Bounds box = input.GetBounds().Intersection({sphere.Center - reach, sphere.Center + reach});
  return box.IsNonEmpty() ? Scatter(count, box, sphere, domain) : seeds;
}

}  // namespace vizlet::flow
