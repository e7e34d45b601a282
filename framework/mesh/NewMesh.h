// Makes a mesh from a filter's input: worklets emit its cells through a `MeshOut` argument.
#pragma once

#include <functional>
#include <memory>

#include <vizlet/cont/NewPoints.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/mesh/MeshEmitter.h>

namespace vizlet::cont {

/// What a `NewMesh` may be told beforehand. The defaults are right for any worklet.
struct NewMeshOptions {
  /// Says that a field map's inputs are the mesh's points or its cells. It then counts as a worklet that
  /// visits them.
  Field::Association Inputs = Field::Association::Any;
  /// With `Keep`, the old points all keep their ids, and new ones follow them.
  UnusedPoints Unused = UnusedPoints::Drop;
  /// Says that every cell will have this shape, of a fixed number of points. It saves memory and time.
  UInt8 OnlyShape = CELL_SHAPE_EMPTY;
  /// Gives the points of `AddCrossing`, from their merged edges. The mesh then has no other points on edges.
  std::function<ArrayHandle<EdgePoint>(const ArrayHandle<EdgeKey>&)> WeighCrossings = {};
  /// Says that the worklets emit no wrong id, and that each point they name is a cell's corner or a model. It
  /// saves the passes that check. What is emitted for a hidden cell is kept, and cells of one shape are not
  /// told from mixed ones.
  bool IsTrusted = false;
};

namespace detail {
struct MeshDraft;
}

/// A mesh in the making. Give it to any number of worklets as their `MeshOut` argument, and then `Finish` it.
/// Its cells come in the order of the calls and of their inputs, at any thread count. Copies are one mesh.
class VIZLET_EXPORT NewMesh {
public:
  explicit NewMesh(const DataSet& input, const NewMeshOptions& options = {});
  NewMesh(const NewMesh&);
  NewMesh& operator=(const NewMesh&);
  ~NewMesh();

  /// Adds the input's cells at `ids` as they are, but for hidden ones. It is faster than `KeepCell`.
  void KeepCells(const ArrayHandle<Id>& ids) const;

  /// The result, which leaves this empty. Points that cells share are merged, and those that none uses are
  /// dropped. It has every field of the input; cell fields only if each cell has a source cell. It is
  /// polygonal data if the input is and its cells can be. Throws `ErrorBadValue` for a wrong id or weight.
  DataSet Finish() const;
  /// Also tells where the result's points come from, in a trusted mesh without blends or placed points.
  DataSet Finish(NewPoints& sources) const;

  /// For the framework's own use. `cells` is the input domain if that is a cell set, whose `visited` elements
  /// are the inputs.
  exec::detail::MeshSetting PrepareToCount(const CellSet* cells, Field::Association visited, Id inputs,
                                           DeviceAdapterId device, Token& token) const;
  exec::detail::MeshArrays PrepareToWrite(const Id* totals, DeviceAdapterId device, Token& token) const;

private:
  std::shared_ptr<detail::MeshDraft> draft_;
};

namespace arg {

template <>
struct TypeCheck<TypeCheckTagMeshOut, NewMesh> : std::true_type {};

template <typename Visit, typename Device>
struct Transport<TransportTagMeshOut<Visit>, NewMesh, Device> {
  using ExecObjectType = exec::detail::MeshChannels<false>;

  template <typename Domain>
  ExecObjectType operator()(const NewMesh& mesh, [[maybe_unused]] const Domain& domain, Id inputs, Id,
                            Token& token) const {
    using enum Field::Association;
    if constexpr (CellSetType<Domain> && !std::is_void_v<Visit>) {
      constexpr auto visited = std::is_same_v<Visit, TopologyElementTagCell> ? Cells : Points;
      return {mesh.PrepareToCount(&domain, visited, inputs, Device{}, token)};
    } else {
      return {mesh.PrepareToCount(nullptr, Any, inputs, Device{}, token)};
    }
  }
};

template <>
struct WritingTransport<exec::detail::MeshChannels<false>> {
  using ExecObjectType = exec::detail::MeshChannels<true>;
  ExecObjectType operator()(const exec::detail::MeshChannels<false>& counting, const NewMesh& mesh,
                            const Id* totals, DeviceAdapterId device, Token& token) const {
    return {counting.Setting, mesh.PrepareToWrite(totals, device, token)};
  }
};

}  // namespace arg
}  // namespace vizlet::cont
