#include <vizlet/pipeline/detail/Volume.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>

#include <fmt/core.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/device/Memory.h>
#include <vizlet/core/Text.h>
#include <vizlet/pipeline/ranks/Slabs.h>

namespace vizlet::pipeline::detail {
namespace {

/// A slab has this part of the bytes of the largest volume that is read whole.
constexpr Float64 SlabsInLimit = 16;

/// The most bytes of a volume that is read whole.
Float64 GetVolumeLimit() {
  if (const char* const given = std::getenv("VIZLET_VOLUME_LIMIT"); given != nullptr && *given != '\0') {
    if (const std::optional<Id> bytes = ParseIndex(given)) return static_cast<Float64>(*bytes);
    throw cont::ErrorUsage(fmt::format("VIZLET_VOLUME_LIMIT is {}, but must be a number of bytes", given));
  }
  for (Id limit = Id{1} << 30;; limit /= 2) {
    try {
      cont::CheckFitsInMemory(4 * static_cast<Float64>(limit), {});
      return static_cast<Float64>(limit);
    } catch (const cont::ErrorBadAllocation&) {
      continue;
    }
  }
}

}  // namespace

std::optional<Volume> Volume::Open(const plugin::FileReader& file, std::size_t step,
                                   const plugin::DataRequest& request) {
  if (!file.MeasureVolume || comm::GetNumberOfRanks() > 1) return {};
  std::optional<plugin::VolumeSize> size;
  try {
    size = file.MeasureVolume(step, request);
  } catch (const cont::Error&) {
    // Reading the step will say what is wrong with it.
    return {};
  }
  if (!size) return {};
  const Id3& points = size->Extent.PointDimensions;
  const Float64 limit = GetVolumeLimit();
  if (size->Bytes <= limit || std::min({points[0], points[1], points[2]}) < 2) return {};

  // What filters make of a slab goes by its points, however small its values are.
  const Float64 layer = std::max(size->Bytes / static_cast<Float64>(points[2]),
                                 4 * static_cast<Float64>(points[0] * points[1]));
  Volume volume(size->Extent, std::max<Id>(static_cast<Id>(limit / SlabsInLimit / layer), 1));
  const auto makeReader = [&](const plugin::DataRequest& asked) {
    return [grid = Volume(volume.extent_, 1), read = file.Read, step, asked](const RangeId& layers) {
      const Id3& start = grid.extent_.Start;
      plugin::DataRequest narrowed = asked;
      narrowed.Extent.emplace(start, start + grid.extent_.PointDimensions).Z = {start[2] + layers.Min,
                                                                                start[2] + layers.Max + 1};
      const cont::ScopedHost here;
      return grid.Take(read(step, narrowed), layers);
    };
  };
  volume.read_ = makeReader(request);
  volume.readMesh_ = makeReader({.Fields = std::vector<std::string>()});
  return volume;
}

Volume Volume::Then(Id margin, const std::function<cont::DataTree(const cont::DataTree&)>& change) const {
  Volume changed = *this;
  changed.read_ = [input = *this, margin, change](const RangeId& layers) {
    return input.Take(change(input.ReadTree({layers.Min - margin, layers.Max + margin})), layers);
  };
  return changed;
}

Volume Volume::Timed(Float64& milliseconds) const {
  Volume timed = *this;
  timed.read_ = [read = read_, &milliseconds](const RangeId& layers) {
    const auto start = std::chrono::steady_clock::now();
    cont::DataTree tree = read(layers);
    milliseconds +=
        std::chrono::duration<Float64, std::milli>(std::chrono::steady_clock::now() - start).count();
    return tree;
  };
  return timed;
}

Volume Volume::WithAlikeSlabs() const {
  const cont::DataTree first = ReadTree({0, 1});
  Volume alike = *this;
  alike.read_ = [first, read = read_](const RangeId& layers) {
    return layers.Min == 0 && layers.Max == 1 ? first : read(layers);
  };
  for (const cont::Field& field : first.Leaf->GetFields()) {
    if (field.IsWholeDataSetField() || !IsFloatingPoint(field.GetComponentType())) continue;
    // Floats are labels by their name and by being whole numbers. Without values, only the name counts.
    const cont::UnknownArrayHandle none(field.GetComponentType(), field.GetNumberOfComponents());
    if (!field.WithData(none).HoldsLabels()) continue;
    const auto holdsLabels = [&](const RangeId& layers) {
      return Read(layers).GetField(field.GetName(), field.GetAssociation()).HoldsLabels();
    };
    const std::vector<RangeId> slabs = List();
    if (const auto count = std::ranges::count_if(slabs, holdsLabels); count > 0 && count < std::ssize(slabs))
      alike.thickness_ = extent_.PointDimensions[2];
  }
  return alike;
}

RangeId Volume::Clamp(const RangeId& layers) const {
  return {std::max<Id>(layers.Min, 0), std::min(layers.Max, extent_.PointDimensions[2] - 1)};
}

cont::DataSet Volume::Crop(const cont::DataSet& slab, const RangeId& layers) const {
  const Slab wanted{extent_.Start[2] + layers.Min, extent_.Start[2] + layers.Max};
  const Slab held = GetSlab(slab);
  return held.First == wanted.First && held.Last == wanted.Last ? slab : CropGrid(slab, wanted);
}

cont::DataTree Volume::Take(cont::DataTree tree, const RangeId& layers) const {
  const cont::GridExtent held = tree.Leaf ? tree.Leaf->GetCellSet().GetExtent() : cont::GridExtent();
  const Id first = held.Start[2] - extent_.Start[2];
  if (!tree.Leaf || held.PointDimensions[0] != extent_.PointDimensions[0] ||
      held.PointDimensions[1] != extent_.PointDimensions[1] || first > layers.Min ||
      first + held.PointDimensions[2] <= layers.Max)
    throw cont::ErrorBadValue(fmt::format("what was made for the layers {} to {} of {} is not their grid",
                                          layers.Min, layers.Max, tree.Name));
  tree.Leaf = Crop(*tree.Leaf, layers);
  return tree;
}

Bounds Volume::GetBounds() const {
  Bounds bounds;
  for (const RangeId& layers : List()) bounds.Include(readMesh_(layers).GetBounds());
  return bounds;
}

std::vector<RangeId> Volume::List() const {
  std::vector<RangeId> slabs;
  for (Id first = 0; first < extent_.PointDimensions[2] - 1; first += thickness_)
    slabs.push_back(Clamp({first, first + thickness_}));
  return slabs;
}

cont::DataSet Volume::Read(const RangeId& layers) const { return ReadTree(layers).GetLeaves().front(); }

cont::DataSet Volume::ReadMesh(const RangeId& layers) const {
  return readMesh_(Clamp(layers)).GetLeaves().front();
}

}  // namespace vizlet::pipeline::detail
