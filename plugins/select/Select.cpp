// Each block gets a flag for each of its points or cells. The regions and the places set flags, which for
// faces then spread over each face, and the condition takes flags away.
#include "Select.h"

namespace vizlet::selection {
namespace {

using Flags = cont::ArrayHandle<UInt8>;

/// A cell gets the bits of all its points, so it is wholly inside if it has only the first.
enum Side : UInt8 { Within = 1, Without = 2 };

struct MarkWithin : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, FieldInOut sides);

  /// A point on each side of the region, and the direction inwards.
  Vec<Vec3f_64, 6> Origins;
  Vec<Vec3f_64, 6> Normals;

  VIZLET_EXEC void operator()(const Vec3f_64& point, UInt8& side) const {
    for (IdComponent i = 0; i < 6; ++i) {
      if (!(Dot(point - Origins[i], Normals[i]) >= 0)) return;
    }
    side = Within;
  }
};

/// The places in a list parameter, whose number must be a multiple of `group`.
std::vector<Vec3f_64> ReadPlaces(const plugin::Arguments& arguments, const std::string& name,
                                 std::size_t group) {
  const std::vector<Float64> numbers = arguments.GetList(name);
  if (numbers.size() % (3 * group) != 0) {
    throw cont::ErrorUsage(name + " has " + std::to_string(numbers.size()) + " numbers; give X,Y,Z for " +
                           (group == 1 ? "each place" : "each of the eight corners"));
  }
  std::vector<Vec3f_64> places(numbers.size() / 3);
  for (std::size_t i = 0; i < places.size(); ++i)
    places[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
  return places;
}

MarkWithin MakeRegion(std::span<const Vec3f_64> corners) {
  Vec3f_64 middle(0);
  for (const Vec3f_64& corner : corners) middle += corner / 8.0;
  MarkWithin region{};
  const std::array<std::array<std::size_t, 4>, 6> sides{
      {{0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}};
  for (IdComponent i = 0; const auto& [a, b, c, d] : sides) {
    const Vec3f_64 normal = Cross(corners[c] - corners[a], corners[d] - corners[b]);
    const Float64 height = Dot(middle - corners[a], normal);
    if (height == 0)
      throw cont::ErrorUsage(
          "region is flat; give four corners round one end, and then the four opposite ones");
    region.Origins[i] = corners[a];
    region.Normals[i++] = height > 0 ? normal : -normal;
  }
  return region;
}

Flags FlagRegions(const cont::DataSet& mesh, const std::vector<MarkWithin>& regions, bool takesPoints) {
  const Id count = takesPoints ? mesh.GetNumberOfPoints() : mesh.GetNumberOfCells();
  if (regions.empty() || count == 0) return cont::AllocateArrayHandle<UInt8>(count, Without);
  const auto sides = cont::AllocateArrayHandle<UInt8>(mesh.GetNumberOfPoints(), Without);
  for (const MarkWithin& region : regions)
    cont::Invoker{}(region, mesh.GetCoordinateSystem().GetPoints(), sides);
  return takesPoints ? sides : cont::UnitePointBits(mesh.GetCellSet(), sides);
}

/// Flags the faces whose cells are all flagged, and those that have one of `spots`.
void SpreadOverFaces(const std::vector<cont::DataSet>& surfaces, const std::vector<Spot>& spots,
                     Float64 degrees, const std::vector<Flags>& flags) {
  const cont::ArrayHandle<Id> faceArray = FindFaces(surfaces, degrees);
  const Id* const faces = faceArray.ReadSpan().data();
  std::vector<UInt8> ofFaces(faceArray.ReadSpan().size());
  std::vector<Id> starts{0};
  for (const Flags& block : flags) {
    for (const Id* face = faces + starts.back(); const UInt8 flag : block.ReadSpan())
      ofFaces.data()[*face++] |= flag;
    starts.push_back(starts.back() + block.GetNumberOfValues());
  }
  for (const Spot& spot : spots) ofFaces.data()[faces[starts[spot.Block] + spot.Index]] = Within;
  for (const Id* face = faces; const Flags& block : flags) {
    for (UInt8& flag : block.WriteSpan()) flag = ofFaces.data()[*face++];
  }
}

void ApplyCondition(const cont::DataTree& meshes, bool takesPoints, const plugin::Arguments& arguments,
                    const std::vector<Flags>& flags) {
  const std::string name = "vizletCondition";
  const std::string& condition = arguments.GetText("where");
  const std::vector<cont::DataSet> judged =
      arguments
          .RunFilter("calculator", meshes,
                     {{"expression", condition}, {"name", name}, {"on", takesPoints ? "points" : "cells"}})
          .GetLeaves();
  for (std::size_t block = 0; block < flags.size(); ++block) {
    const std::span<UInt8> own = flags[block].WriteSpan();
    const cont::Field* verdict = judged.at(block).FindField(name);
    if (verdict == nullptr || own.empty()) {
      std::ranges::fill(own, Without);
      continue;
    }
    if (verdict->GetNumberOfComponents() != 1)
      throw cont::ErrorUsage("where=" + condition + " gives a vector; compare a number, as in mag(U)>2");
    const auto values = verdict->GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
    std::ranges::transform(own, values.ReadSpan(), own.begin(),
                           [](UInt8 flag, Float64 value) { return Abs(value) > 0 ? flag : UInt8{Without}; });
  }
}

/// The numbers in `only-blocks`, each of which must be a block's.
std::vector<Float64> ReadWantedBlocks(const cont::DataTree& input, const plugin::Arguments& arguments) {
  std::vector<Float64> wanted = arguments.GetList("only-blocks");
  const std::size_t count = input.GetLeaves().size();
  for (const Float64 block : wanted) {
    if (block < 0 || block >= static_cast<Float64>(count) || block != Floor(block))
      throw cont::ErrorUsage("only-blocks=" + FormatNumber(block) + ": the input has " +
                             std::to_string(count) + ", numbered from 0");
  }
  return wanted;
}

/// The meshes whose points or cells are chosen from. A block that `wanted` lacks is empty, unless it lists
/// none.
cont::DataTree ListCandidates(const cont::DataTree& input, const std::vector<Float64>& wanted,
                              const plugin::Arguments& arguments) {
  const std::string& take = arguments.GetText("take");
  Float64 block = 0;
  const cont::DataTree meshes = input.MapLeaves([&](const cont::DataSet& leaf) {
    const bool isSkipped = std::ranges::count(wanted, block++) == 0 && !wanted.empty();
    if (leaf.IsTable()) return leaf;
    if (isSkipped) return cont::ExtractCells(leaf, {}).Data;
    return take == "cells" ? cont::WithVertices(leaf) : leaf;
  });
  return take == "faces" ? arguments.RunFilter("surface", meshes) : meshes;
}

cont::DataTree Select(const cont::DataTree& input, const plugin::Arguments& arguments) {
  const std::vector<Vec3f_64> places = ReadPlaces(arguments, "near", 1);
  const std::vector<Vec3f_64> corners = ReadPlaces(arguments, "region", 8);
  std::vector<MarkWithin> regions(corners.size() / 8);
  for (std::size_t i = 0; i < regions.size(); ++i)
    regions[i] = MakeRegion(std::span(corners).subspan(8 * i, 8));
  const bool takesPoints = arguments.GetText("take") == "points";
  const std::vector<Float64> wanted = ReadWantedBlocks(input, arguments);
  const cont::DataTree meshes = ListCandidates(input, wanted, arguments);
  const std::vector<cont::DataSet> blocks = meshes.GetLeaves();

  std::vector<Flags> flags(blocks.size());
  std::ranges::transform(blocks, flags.begin(),
                         [&](const cont::DataSet& mesh) { return FlagRegions(mesh, regions, takesPoints); });
  std::vector<Spot> spots = takesPoints ? std::vector<Spot>() : FindNearestCells(blocks, places);
  for (std::size_t i = 0; takesPoints && i < places.size(); ++i)
    std::ranges::copy(FindNearestPoints(blocks, places[i]), std::back_inserter(spots));
  if (places.empty() && regions.empty()) {
    for (const Flags& block : flags) block.Fill(Within);
  } else if (arguments.GetText("take") == "faces") {
    SpreadOverFaces(blocks, spots, arguments.GetNumber("angle"), flags);
  } else {
    for (const Spot& spot : spots) flags[spot.Block].WriteSpan().data()[spot.Index] = Within;
  }
  if (!arguments.GetText("where").empty()) ApplyCondition(meshes, takesPoints, arguments, flags);

  const bool inverts = arguments.GetFlag("invert");
  // Nothing is chosen in the other blocks, so the rest has all of them.
  const cont::DataTree sources = inverts && !wanted.empty() ? ListCandidates(input, {}, arguments) : meshes;
  std::size_t next = 0;
  return sources.MapLeaves([&](const cont::DataSet& source) {
    const std::size_t block = next++;
    if (source.IsTable()) return source;
    const bool isWanted = wanted.empty() || std::ranges::count(wanted, static_cast<Float64>(block)) > 0;
    const cont::DataSet& mesh = isWanted ? blocks.at(block) : source;
    const Flags own = isWanted ? flags[block] : FlagRegions(mesh, {}, takesPoints);
    const cont::ArrayHandle<Id> ids =
        cont::ListIf(own, [inverts](UInt8 flag) { return (flag == Within) != inverts; });
    return takesPoints ? cont::ExtractPoints(mesh, ids)
                       : cont::KeepVisibleCells(cont::ExtractCells(mesh, ids).Data);
  });
}

}  // namespace

plugin::Filter SelectFilter() {
  return {
      .Name = "select",
      .Summary =
          "Keeps the points, cells or whole faces that are near given places, lie in a region, or meet a "
          "condition.",
      .Parameters = {plugin::ChoiceParameter(
                         "take", {"cells", "points", "faces"},
                         "What is kept. A face is a part of the outer surface, up to its feature edges."),
                     plugin::TextParameter(
                         "where", "",
                         "Keeps only what meets a condition, written as for calculator, like p>0 and x<2."),
                     plugin::ListParameter(
                         "near", {}, "X,Y,Z of one or more places, to each of which the nearest is kept."),
                     plugin::ListParameter("region", {},
                                           "X,Y,Z of the eight corners of one or more regions, in a "
                                           "hexahedron's order. What lies wholly inside is kept."),
                     plugin::OnlyFor(
                         "take", {"faces"},
                         plugin::NumberParameter(
                             "angle", 30, "A face ends where the surface bends by more degrees than this.",
                             {0, 180})),
                     plugin::ListParameter(
                         "only-blocks", {},
                         "The blocks to choose from, by their number from 0; by default all."),
                     plugin::FlagParameter("invert", false, "Keeps the others instead.")},
      .RunOnTree = Select,
      .NeedsMesh = true,
      .Keywords = {"extract selection", "find data", "query", "frustum", "pick"}};
}

}  // namespace vizlet::selection
