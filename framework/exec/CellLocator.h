#pragma once

#include <vizlet/exec/detail/CellSearch.h>

namespace vizlet::exec {

/// What a worklet receives for any of the cell locators. Places may be in either precision.
struct CellLocator {
  static constexpr bool IsReadOnly = true;

  /// Remembers where a search ended, which makes the next one nearby cheaper.
  struct LastCell {
    Id CellId = -1;
  };

  bool IsGrid = false;
  detail::GridSearch Grid;
  detail::MeshSearch Mesh;

  /// The cell that holds `world`, and the parametric coordinates there; -1 and `CellNotFound` if none
  /// does. Between cells, a grid gives the highest id and any other mesh the lowest.
  template <std::floating_point T, std::floating_point P>
  VIZLET_EXEC ErrorCode FindCell(const Vec<T, 3>& world, Id& cell, Vec<P, 3>& at) const {
    cell = -1;
    ForEachCellAt(world, [&](Id found, const Vec3f_64& foundAt) {
      cell = found;
      at = foundAt;
      return false;
    });
    return cell >= 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
  }

  /// The same, but it tries the last cell first.
  template <std::floating_point T, std::floating_point P>
  VIZLET_EXEC ErrorCode FindCell(const Vec<T, 3>& world, Id& cell, Vec<P, 3>& at, LastCell& last) const {
    Vec3f_64 again;
    if (last.CellId >= 0 && last.CellId < Mesh.Bins.Boxes.GetNumberOfValues() &&
        Mesh.IsInCell(last.CellId, world, again)) {
      cell = last.CellId;
      at = again;
      return ErrorCode::Success;
    }
    const ErrorCode code = FindCell(world, cell, at);
    last.CellId = cell;
    return code;
  }

  /// How many cells hold `world`, where they overlap or meet. In a grid it is one at most.
  template <std::floating_point T>
  VIZLET_EXEC IdComponent CountAllCells(const Vec<T, 3>& world) const {
    IdComponent count = 0;
    ForEachCellAt(world, [&](Id, const Vec3f_64&) { return ++count > 0; });
    return count;
  }

  /// As many of those cells as `cells` has room for, and then -1.
  template <std::floating_point T, VecLike Cells, VecLike Coordinates>
  VIZLET_EXEC ErrorCode FindAllCells(const Vec<T, 3>& world, Cells& cells, Coordinates& at) const {
    const IdComponent room = cells.GetNumberOfComponents();
    if (room != at.GetNumberOfComponents()) return ErrorCode::InvalidNumberOfIndices;
    if (room == 0) return ErrorCode::Success;
    for (IdComponent i = 0; i < room; ++i) cells[i] = -1;
    IdComponent count = 0;
    ForEachCellAt(world, [&](Id found, const Vec3f_64& foundAt) {
      cells[count] = found;
      at[count] = typename Coordinates::ComponentType(foundAt);
      return ++count < room;
    });
    return count > 0 ? ErrorCode::Success : ErrorCode::CellNotFound;
  }

private:
  template <std::floating_point T>
  VIZLET_EXEC void ForEachCellAt(const Vec<T, 3>& world, const auto& found) const {
    if (!IsGrid) return Mesh.ForEachCellAt(world, found);
    Id cell = 0;
    Vec3f_64 at;
    if (Grid.Find(world, sizeof(T) == 4 ? 0x1p-23 : 0x1p-50, cell, at)) found(cell, at);
  }
};

}  // namespace vizlet::exec
