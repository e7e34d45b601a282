// Finds the points and cells of one time step in another.
#pragma once

#include <optional>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::measure {

/// A block of the running filter's input in one step. Its points may have moved since another step, and it
/// may be numbered or divided among the ranks in another way. All the functions are collectives.
class MeshInStep {
public:
  explicit MeshInStep(const cont::DataSet& block);

  const cont::DataSet& GetMesh() const { return mesh_; }
  bool IsEmpty() const { return points_.Total == 0; }

  /// Follows global ids or else the places of points that have not moved, and then the cells' points. False
  /// if `reference` is another mesh.
  bool Match(const MeshInStep& reference);
  /// After `Match`: a numeric field's values at this rank's points or cells of the reference.
  cont::UnknownArrayHandle Align(const cont::Field& field) const;

private:
  /// The points or the cells.
  struct Items {
    /// This rank's, by their numbers in the whole block.
    cont::ArrayHandle<Id> Numbers;
    cont::ArrayHandle<UInt8> Owned;
    /// The file's ids; empty without any.
    cont::ArrayHandle<Id> Ids;
    Id Total = 0;
    /// The numbers of those that the reference has on this rank; nothing if all ranks hold just those.
    std::optional<cont::ArrayHandle<Id>> Wanted;
  };
  struct Skeleton;

  Items ListItems(cont::Field::Association place) const;
  UInt64 Sign() const;
  Skeleton GatherSkeleton(bool goesByPlace) const;

  cont::DataSet mesh_;
  Items points_;
  Items cells_;
  /// The same for two steps whose cells and ids are the same, in the same order.
  UInt64 signature_;
  /// A hash of each point's place, for a mesh that is no grid and has no ids of points. Of their sums, the
  /// first does not depend on their order.
  cont::ArrayHandle<Id> places_;
  UInt64 placesInAnyOrder_ = 0;
  UInt64 placesInOrder_ = 0;
};

}  // namespace vizlet::measure
