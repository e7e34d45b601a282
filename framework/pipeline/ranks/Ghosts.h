#pragma once

#include <vizlet/comm/detail/Ownership.h>
#include <vizlet/pipeline/ranks/Census.h>
#include <vizlet/pipeline/ranks/Rows.h>

namespace vizlet::pipeline::detail {

/// A slab or a numbered share with layers of its neighbours' cells around it, and the way back. A layer is
/// all the cells that have a point in common with what is there already.
class PaddedShare final : public comm::detail::Ownership {
public:
  /// A collective. `holders` are those of the block, and `share` is a slab if they hold slabs.
  PaddedShare(const cont::DataSet& share, const std::vector<Holding>& holders, IdComponent layers);

  /// What a filter sees: no numbering, and with any layers, ghost flags on what other ranks own.
  const cont::DataSet& GetMesh() const { return mesh_; }
  /// That mesh with the ids that a filter is to carry into what it makes.
  cont::DataSet WithIds(cont::DataSet mesh) const;

  Ids GetGlobalIds(Association place) const override;
  cont::ArrayHandle<UInt8> GetOwned(Association place) const override;
  Id CountWhole(Association place) const override;
  cont::GridExtent GetWholeExtent() const override { return wholeExtent_; }
  cont::DataSet WithOrigins(cont::DataSet leaf) const override;

  /// A result that has the cells of `GetMesh()`, without the layers and their flags.
  cont::DataSet Trim(const cont::DataSet& result) const;

private:
  void PadSlab(const std::vector<Holding>& holders);
  void PadNumbered();

  cont::DataSet share_;
  IdComponent layers_;
  bool isSlab_;
  cont::Piece whole_;
  cont::DataSet mesh_;
  /// The same before the layers are flagged.
  cont::DataSet unflagged_;
  /// Of a numbered share: the padded mesh with its numbering, and where the share is in it.
  cont::DataSet numbered_;
  Ids ownPoints_;
  Ids ownCells_;
  Id firstCell_ = 0;
  /// Of a slab: the whole grid.
  cont::GridExtent wholeExtent_;
};

/// What a filter has made of a padded share, without what is other ranks' and without the flags for it. Flags
/// that are then all 0 stay only where the block, `source`, had its own.
cont::DataSet DropGhosts(const cont::DataSet& result, const cont::DataSet& source);

/// The layers of a numbered share, which has cell ids, in parts as they were sent. A collective.
std::vector<cont::DataSet> FetchLayers(const cont::DataSet& share, IdComponent layers);

}  // namespace vizlet::pipeline::detail
