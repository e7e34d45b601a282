#pragma once

#include <vizlet/plugin/Format.h>
#include <vizlet/plugin/Slabs.h>

namespace vizlet::pipeline::detail {

/// One time step of a file that is read slab by slab, and perhaps filtered on the way.
class VIZLET_EXPORT Volume final : public plugin::Slabs {
public:
  /// Nothing unless the step is a volume that is too large to hold, and its format can read it in slabs. That
  /// is one of more than 1 GiB or a quarter of the memory, or of more bytes than `VIZLET_VOLUME_LIMIT` says.
  static std::optional<Volume> Open(const plugin::FileReader& file, std::size_t step,
                                    const plugin::DataRequest& request);

  /// This volume with the fields that `change` makes of each slab and `margin` layers on both sides.
  Volume Then(Id margin, const std::function<cont::DataTree(const cont::DataTree&)>& change) const;

  /// This volume, which adds the time that its reading takes to `milliseconds`.
  Volume Timed(Float64& milliseconds) const;

  /// This volume, as a single slab if a field would be taken for labels in some slabs and not in others. It
  /// keeps its first layer, which filters ask for several times.
  Volume WithAlikeSlabs() const;

  /// `Read`, with the file's name and what it leaves unread.
  cont::DataTree ReadTree(const RangeId& layers) const { return read_(Clamp(layers)); }
  /// Those of the layers that the grid has.
  RangeId Clamp(const RangeId& layers) const;
  /// Some of the layers of a slab.
  cont::DataSet Crop(const cont::DataSet& slab, const RangeId& layers) const;

  cont::GridExtent GetExtent() const override { return extent_; }
  Bounds GetBounds() const override;
  std::vector<RangeId> List() const override;
  cont::DataSet Read(const RangeId& layers) const override;
  cont::DataSet ReadMesh(const RangeId& layers) const override;

private:
  Volume(const cont::GridExtent& extent, Id thickness) : extent_(extent), thickness_(thickness) {}

  /// The layers of a tree that must be a slab which has them.
  cont::DataTree Take(cont::DataTree tree, const RangeId& layers) const;

  cont::GridExtent extent_;
  Id thickness_;
  std::function<cont::DataTree(const RangeId&)> read_;
  std::function<cont::DataTree(const RangeId&)> readMesh_;
};

}  // namespace vizlet::pipeline::detail
