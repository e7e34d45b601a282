#include <algorithm>
#include <tuple>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// The duplicate ghosts that have the points of a real cell, or of an earlier ghost.
std::vector<Id> ListRepeatedGhosts(const cont::DataSet& mesh, std::span<const UInt8> flags) {
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const auto isGhost = [&](Id cell) { return (flags[cell] & cont::DuplicateBit) != 0; };
  std::vector<Id> ids;
  ArrayHandle<UInt8> ofPoints;
  ofPoints.AllocateAndFill(mesh.GetNumberOfPoints(), 1);
  UInt8* const isApart = ofPoints.WriteSpan().data();
  for (Id cell = 0; cell < std::ssize(flags); ++cell) {
    if (!isGhost(cell)) continue;
    ReadCell(cells, cell, ids);
    for (const Id point : ids) isApart[point] = 0;
  }
  const ArrayHandle<Id> among = cont::ListIf(cont::UnitePointBits(cells, ofPoints), std::logical_not());
  std::vector<std::tuple<UInt64, bool, Id>> keys;
  for (const Id cell : among.ReadSpan()) {
    UInt64 fingerprint = 1;
    ReadCell(cells, cell, ids);
    for (const Id point : ids) fingerprint *= Scramble(point);
    keys.emplace_back(fingerprint, isGhost(cell), cell);
  }
  std::ranges::sort(keys);
  std::vector<Id> repeated;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const auto& [fingerprint, isDuplicate, cell] = keys[i];
    if (isDuplicate && fingerprint == std::get<0>(keys[i - 1])) repeated.push_back(cell);
  }
  return repeated;
}

}  // namespace

cont::DataSet ShowDuplicates(cont::DataSet mesh) {
  const cont::ScopedHost here;
  const ArrayHandle<UInt8> given = mesh.GetGhostFlags(cont::Field::Association::Cells);
  const std::span<const UInt8> old = given.ReadSpan();
  if (std::ranges::none_of(old, [](UInt8 flag) { return (flag & cont::DuplicateBit) != 0; })) return mesh;
  std::vector<UInt8> flags(old.begin(), old.end());
  for (UInt8& flag : flags) flag &= UInt8{0xff ^ cont::DuplicateBit};
  if (mesh.GetCellSet().GetKind() != cont::CellSetKind::Structured) {
    for (const Id cell : ListRepeatedGhosts(mesh, old)) flags[cell] = old[cell];
  }
  mesh.AddCellField(cont::GhostFieldName, flags);
  return mesh;
}

}  // namespace vizlet::cut::skin
