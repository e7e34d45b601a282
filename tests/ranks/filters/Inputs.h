// Data as one process reads it, and as each of several ranks does.
#pragma once

#include <vizlet/comm/Ranks.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "support/MeshKinds.h"
#include "support/Pieces.h"
#include "support/Rearranged.h"

namespace vizlet::test {

/// Fields of every sort that are not symmetric, and change with `time`.
inline cont::DataSet WithSampleFields(cont::DataSet mesh, Float64 time) {
  std::vector<Float64> scalars;
  std::vector<Vec3f_64> vectors;
  std::vector<Vec<Float32, 6>> tensors;
  std::vector<std::string> names;
  const auto points = cont::Snapshot(mesh.GetCoordinateSystem().GetPoints());
  for (const Vec3f_64& at : points.ReadSpan()) {
    scalars.push_back(at[0] + 0.53 * at[1] + 0.31 * at[2] * at[2] + 0.1 * time * at[2]);
    vectors.emplace_back(0.11 - at[1], at[0] + 0.1 * at[2] * at[0], 0.3 + time);
    tensors.emplace_back(Vec<Float64, 6>(at[0], at[1], at[2], 1, 2, 3));
    names.emplace_back(at[0] < 0 ? "left" : "right");
  }
  std::vector<Float64> weights;
  for (Id cell = 0; cell < mesh.GetNumberOfCells(); ++cell)
    weights.push_back(Sin(static_cast<Float64>(cell) + time));
  cont::Field active = cont::make_FieldPoint("scalar", cont::make_ArrayHandleMove(std::move(scalars)));
  active.SetRole(cont::FieldRole::Scalars);
  mesh.AddField(active);
  mesh.AddPointField("vector", vectors);
  mesh.AddPointField("tensor", tensors);
  mesh.AddPointField("side", cont::UnknownArrayHandle(names));
  mesh.AddCellField("weight", weights);
  mesh.AddCellField("CellId", cont::ArrayHandleCounting<Int64>(100, 2, mesh.GetNumberOfCells()));
  return mesh;
}

/// A bent sheet of triangles. With `hasStrays`, those of one end are wound against the rest.
inline cont::DataSet MakeSheet(bool hasStrays) {
  constexpr Id side = 7;
  std::vector<Vec3f_64> points;
  std::vector<CellOf> cells;
  for (Id point = 0; point < side * side; ++point) {
    const Vec2f_64 at = Vec2f_64(Id2(point % side, point / side)) / 3 - Vec2f_64(1);
    points.emplace_back(at[0], at[1], 0.4 * Abs(at[0]) + 0.1 * Sin(5 * at[1]));
    if (at[0] == 1 || at[1] == 1) continue;
    for (Ids ids : {Ids{point, point + 1, point + side + 1}, Ids{point, point + side + 1, point + side}}) {
      if (hasStrays && at[0] < -0.5) std::ranges::reverse(ids);
      cells.push_back({CELL_SHAPE_TRIANGLE, ids});
    }
  }
  return MakeMesh(points, cells);
}

/// The mesh with one ghost flag on its first few cells.
inline cont::DataSet WithFlags(cont::DataSet mesh, UInt8 flag) {
  std::vector<UInt8> flags(static_cast<std::size_t>(mesh.GetNumberOfCells()));
  std::fill_n(flags.begin(), std::min<std::size_t>(3, flags.size()), flag);
  mesh.AddCellField(cont::GhostFieldName, flags);
  return mesh;
}

inline std::map<std::string, cont::DataTree> MakeInputs(Float64 time) {
  const std::map<std::string, cont::DataSet> kinds = MakeMeshKinds();
  const auto fill = [time](const cont::DataSet& mesh) { return WithSampleFields(mesh, time); };
  std::map<std::string, cont::DataTree> inputs;
  for (const char* kind : {"mixed", "quadratic tetrahedra", "flat grid", "lines", "bare points"})
    inputs[kind] = fill(kinds.at(kind));
  inputs["grid"] = fill(MakeCube("uniform", {3, 3, 9}));
  inputs["blanked grid"] = WithFlags(fill(MakeCube("uniform", {4, 3, 7})), 32);
  inputs["strays"] = fill(MakeSheet(true));
  inputs["ghosts"] = WithFlags(fill(MakeSheet(false)), 1);
  inputs["faces beside a line"] = fill(MakeMesh(
      {{-1, -1, 0}, {-1, 1, 0}, {0, 0, 0}, {0, 1, 1}, {1, 0, 0}, {1, 1, 1}},
      {{CELL_SHAPE_TRIANGLE, {0, 2, 1}}, {CELL_SHAPE_TRIANGLE, {2, 3, 1}}, {CELL_SHAPE_LINE, {4, 5}}}));
  cont::DataSet table;
  table.AddField("scalar", cont::Field::Association::WholeDataSet,
                 cont::make_ArrayHandle<Float64>({1, time, 4}));
  inputs["table"] = table;
  inputs["blocks"].Blocks = {
      fill(kinds.at("rectilinear")), {}, fill(kinds.at("empty")), fill(kinds.at("triangles")), table};
  inputs["two blocks"].Blocks = {fill(kinds.at("wedges")), fill(MakeCube("curvilinear", {3, 3, 5}))};
  inputs["pieces"] = InPieces(fill(MakeSheet(false)), 7);
  inputs["pieces with ghosts"] = InPieces(fill(kinds.at("tetrahedra")), 4, true);
  inputs["own points"] = WithOwnPointsInEachCell(fill(kinds.at("hexahedra")));
  inputs["touching blocks"] = InBlocks(fill(kinds.at("hexahedra")), 2);
  cont::DataSet jumping = InPieces(fill(kinds.at("hexahedra")), 4);
  jumping.AddPointField("jump", cont::ArrayHandleCounting<Float64>(0, 1, jumping.GetNumberOfPoints()));
  inputs["pieces with jumps"] = jumping;
  return inputs;
}

/// A collective. Each rank takes its own pieces, and the first all else.
inline cont::DataTree ReadShare(const cont::DataTree& whole) {
  if (!whole.Leaf || whole.Leaf->GetPieces().empty())
    return pipeline::ShareOut(comm::GetRank() == 0 ? whole : cont::DataTree());
  const std::vector<cont::Piece>& pieces = whole.Leaf->GetPieces();
  std::vector<cont::DataSet> own;
  for (Id index = 0, first = 0; const cont::Piece& piece : pieces) {
    const auto cells = cont::Snapshot(cont::ArrayHandleCounting<Id>(first, 1, piece.Cells));
    first += piece.Cells;
    if (pipeline::AssignRanks(index++, std::ssize(pieces), comm::GetNumberOfRanks()).First == comm::GetRank())
      own.emplace_back(cont::ExtractCells(*whole.Leaf, cells).Data).SetPieces({piece});
  }
  return pipeline::ShareOut(own.empty() ? cont::DataTree() : cont::Append(own, {.RecordsPieces = true}));
}

}  // namespace vizlet::test
