#pragma once

#include <vizlet/vizlet.h>

namespace vizlet::cut {

/// A mesh's curved cells, for code on the host.
class CurvedShapes {
public:
  explicit CurvedShapes(const cont::DataSet& mesh)
      : parts_(cont::CellParts(mesh).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token_)),
        curved_(cont::CurvedCells(mesh).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token_)) {}

  bool IsCurved(Id cell) const { return curved_.IsCurved(cell); }
  /// A cell that `IsCurved`.
  exec::CurvedCell Get(Id cell) const { return curved_.GetCell(parts_, cell); }
  /// Any cell.
  exec::CellParts::Cell GetParts(Id cell) const { return parts_.GetCell(cell); }

private:
  cont::Token token_;
  exec::CellParts parts_;
  exec::CurvedCells curved_;
};

template <typename Rewrite>
struct RewriteCell : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, MeshOut);
  using ExecutionSignature = void(InputIndex, _2);

  const Rewrite& Function;

  void operator()(Id cell, auto& result) const { Function(cell, result); }
};

/// The same points, with what `rewrite(cell, result)` emits in the place of each cell, hidden or not.
template <typename Rewrite>
cont::DataSet RewriteCells(const cont::DataSet& mesh, const Rewrite& rewrite) {
  const cont::NewMesh result(mesh, {.Unused = cont::UnusedPoints::Keep, .IsTrusted = true});
  cont::Invoker{}(RewriteCell<Rewrite>{{}, rewrite},
                  mesh.GetCellSet().ResetCellSetList<cont::CellSetListUnstructured>(), result);
  return result.Finish();
}

/// A field's value at a parametric place, and its rate of change along `direction`.
inline Vec2f_64 EvaluateIn(const exec::CurvedCell& cell, const exec::ArrayPortalAnyNumbers& values,
                           const Vec3f_64& at, const Vec3f_64& direction = Vec3f_64(0)) {
  const Float64 start = values.Get(cell.Points[0]);
  Vec2f_64 sum(0);
  cell.Basis.ForEachWeight(at, [&](IdComponent node, Float64 weight, const Vec3f_64& slopes) {
    sum += Vec2f_64(weight, Dot(slopes, direction)) * (values.Get(cell.Points[node]) - start);
  });
  return {start + sum[0], sum[1]};
}

}  // namespace vizlet::cut
