#pragma once

#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Rows.h>

namespace vizlet::pipeline::ranks {

/// A slab or a numbered share with layers of its neighbours' cells around it, and the way back. A layer is
/// all the cells that have a point in common with what is there already.
class PaddedShare {
public:
  /// A collective. `holders` are those of the block, and `share` is a slab if they hold slabs.
  PaddedShare(const cont::DataSet& share, const std::vector<Holding>& holders, IdComponent layers);

  /// What a filter sees: no numbering, and with any layers, ghost flags on what other ranks own.
  const cont::DataSet& GetMesh() const { return mesh_; }
  /// The same with the ids that a filter is to carry into what it makes.
  cont::DataSet GetMeshWithIds() const;
  comm::detail::Ownership GetOwnership(Association place) const;

  /// A result that has the cells of `GetMesh()`, without the layers and their flags.
  cont::DataSet Trim(const cont::DataSet& result) const;

private:
  void PadSlab(const std::vector<Holding>& holders);
  void PadNumbered();
  Ids GetGlobalIds(Association place) const;
  cont::ArrayHandle<UInt8> GetOwned(Association place) const;

  cont::DataSet share_;
  IdComponent layers_;
  bool isSlab_;
  cont::DataSet mesh_;
  /// Of a numbered share: the padded mesh with its numbering, and where the share is in it.
  cont::DataSet numbered_;
  Ids ownPoints_;
  Ids ownCells_;
  Id firstCell_ = 0;
  /// Of a slab: the whole grid's first layer.
  Id firstLayer_ = 0;
};

/// What a filter has made of a padded share, without the ghost cells and without flags on the points.
cont::DataSet DropGhosts(const cont::DataSet& result);

/// The layers of a numbered share, which has cell ids, in parts as they were sent. A collective.
std::vector<cont::DataSet> FetchLayers(const cont::DataSet& share, IdComponent layers);

}  // namespace vizlet::pipeline::ranks
