// Each cell puts its edges into the buckets of their ends, which then are the points' neighbours. For the
// cells' neighbours it puts a hash of each side into the bucket of the side's lowest point, where the cells
// that share that side meet. Both take time in proportion to the connectivity, however large a cell is.
#include <vizlet/cont/neighbors/Neighbors.h>

#include <vizlet/cont/Weld.h>
#include <vizlet/cont/data/PointShares.h>
#include <vizlet/cont/data/VisibleCells.h>
#include <vizlet/cont/data/detail/Memo.h>
#include <vizlet/cont/detail/HashGroups.h>
#include <vizlet/cont/neighbors/detail/Buckets.h>
#include <vizlet/exec/CellFace.h>

namespace vizlet::cont {
namespace {

using detail::Buckets;
using detail::IdLists;

template <std::invocable<Id, Id> Visit>
void ForEachLoopEdge(const VecLike auto& loop, const Visit& visit) {
  for (IdComponent count = loop.GetNumberOfComponents(), before = count - 1, i = 0; i < count; before = i++)
    visit(loop[before], loop[i]);
}

IdLists ListEdgesOfPolyhedra(const CellSet& cells) {
  if (cells.GetPolyhedronFaces().IsEmpty()) return {};
  const ScopedHost here;
  Token token;
  const auto faces = cells.GetPolyhedronFaces().PrepareForExecution(DeviceAdapterTagSerial{}, token);
  const auto putEdges = [&](Id cell, const auto& put) {
    for (IdComponent face = 0; face < faces.GetNumberOfFaces(cell); ++face) {
      ForEachLoopEdge(faces.GetFace(cell, face), [&](Id a, Id b) {
        if (a != b) put(cell, Id2(Min(a, b), Max(a, b)));
      });
    }
  };
  return Buckets<Id2>(cells.GetNumberOfCells(), cells.GetNumberOfCells(), putEdges).ToLists();
}

/// The cells of a mesh on the host, with what joins their points and what they share with each other.
class CellJoints {
public:
  explicit CellJoints(const DataSet& mesh)
      : edgeArray_(mesh), visibility_(FindVisibleCells(mesh, HiddenCellBit)) {}

  /// Calls `visit(a, b)` for each edge, some of them twice. A curved cell's are those of its linear pieces.
  template <std::invocable<Id, Id> Visit>
  void ForEachEdge(Id index, const Visit& visit) const {
    if (IsHidden(index)) return;
    const exec::CellParts& parts = edges_.Parts;
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (CellShapeOfCorners(cell.Shape) == cell.Shape) {
      for (const Id2& ends : edges_.Get(index)) visit(ends[0], ends[1]);
    } else if (cell.GetDimension() < 3) {
      for (IdComponent facet = 0; facet < parts.GetNumberOfFacets(cell); ++facet)
        ForEachLoopEdge(parts.GetFacet(cell, facet), visit);
    } else {
      for (IdComponent piece = 0; piece < parts.GetNumberOfPieces(cell); ++piece) {
        for (IdComponent face = 0; face < parts.GetNumberOfPieceFaces(cell, piece); ++face)
          ForEachLoopEdge(parts.GetPieceFace(cell, piece, face), visit);
      }
    }
  }

  /// Calls `visit(corners, dimension)` for each face of a solid, edge of a flat cell and point of a line.
  template <typename Visit>
  void ForEachSide(Id index, const Visit& visit) const {
    if (IsHidden(index)) return;
    const exec::CellParts::Cell cell = edges_.Parts.GetCell(index);
    const UInt8 shape = CellShapeOfCorners(cell.Shape);
    if (cell.GetDimension() == 1) {
      for (IdComponent i = 0; i < CellCornerCount(cell.Shape, cell.Points.Count); ++i)
        visit(make_Vec(cell.Points[i]), 1);
    } else if (cell.GetDimension() == 2) {
      for (const Id2& ends : edges_.Get(index)) visit(ends, 2);
    } else if (shape == CELL_SHAPE_POLYHEDRON) {
      for (IdComponent face = 0; face < edges_.Parts.GetNumberOfFacets(cell); ++face)
        visit(edges_.Parts.GetFacet(cell, face), 3);
    } else {
      for (IdComponent face = 0; face < exec::detail::FaceCount(shape); ++face) {
        VecVariable<Id, 6> corners;
        for (IdComponent i = 0; i < exec::detail::FaceSize(shape, face); ++i)
          corners.Append(cell.Points[exec::detail::FacePoint(shape, face, i)]);
        visit(corners, 3);
      }
    }
  }

  /// Tells cells apart by where they are, which does not depend on how they are numbered or shared out.
  Vec3f_64 SumPoints(Id cell) const {
    return ReduceSum(VecFromPortalPermute(edges_.Parts.GetCell(cell).Points, edges_.Parts.Points));
  }

private:
  bool IsHidden(Id cell) const { return !visible_.empty() && !visible_.data()[cell]; }

  Token token_;
  CellEdges edgeArray_;
  ArrayHandle<bool> visibility_;
  exec::ArrayPortalCellEdges edges_ = edgeArray_.ReadPortal(token_);
  std::span<const bool> visible_ = visibility_.ReadSpan();
};

IdLists ListPointNeighbors(const DataSet& mesh) {
  const CellJoints joints(mesh);
  const auto putEnds = [&](Id cell, const auto& put) {
    joints.ForEachEdge(cell, [&](Id a, Id b) {
      if (a == b) return;
      put(a, b);
      put(b, a);
    });
  };
  return Buckets<Id>(mesh.GetNumberOfPoints(), mesh.GetNumberOfCells(), putEnds).ToLists();
}

/// For a discontinuous mesh, in which the points with one stand-in are one place.
IdLists ListNeighborsOfCopies(const DataSet& mesh, const Id* standIn) {
  const CellJoints joints(mesh);
  const Id count = mesh.GetNumberOfPoints();
  // The place at the far end, the copy there, the copy at this end, and the cell.
  const Buckets<Id4> edges(count, mesh.GetNumberOfCells(), [&](Id cell, const auto& put) {
    joints.ForEachEdge(cell, [&](Id a, Id b) {
      if (standIn[a] == standIn[b]) return;
      put(standIn[a], Id4(standIn[b], b, a, cell));
      put(standIn[b], Id4(standIn[a], a, b, cell));
    });
  });
  const auto sums = AllocateArrayHandle<Vec3f_64>(mesh.GetNumberOfCells());
  Vec3f_64* const sum = sums.GetWritePointer();
  ForEachRange(mesh.GetNumberOfCells(), [&](Id begin, Id end) {
    for (Id cell = begin; cell < end; ++cell) sum[cell] = joints.SumPoints(cell);
  });
  const auto putChosen = [&](Id point, const auto& put) {
    const auto isBetter = [&](const Id4& a, const Id4& b) {
      return (a[2] == point) != (b[2] == point) ? a[2] == point : sum[a[3]] < sum[b[3]];
    };
    detail::ForEachRun(edges.Get(standIn[point]), [&](std::span<const Id4> copies) {
      put(point, (*std::ranges::min_element(copies, isBetter))[1]);
    });
  };
  return Buckets<Id>(count, count, putChosen).ToLists();
}

IdLists ListCellNeighbors(const DataSet& mesh) {
  const CellJoints joints(mesh);
  // The hash of a side's corners, which does not depend on their order, and the cell.
  const Buckets<Id2> sides(mesh.GetNumberOfPoints(), mesh.GetNumberOfCells(), [&](Id cell, const auto& put) {
    joints.ForEachSide(cell, [&](const auto& corners, IdComponent dimension) {
      UInt64 hash = 0;
      Id lowest = INT64_MAX;
      IdComponent distinct = 0;
      ForEachLoopEdge(corners, [&](Id before, Id corner) {
        // A collapsed cell repeats corners, and its quadrilateral may be another cell's triangle.
        if (before == corner && dimension > 1) return;
        hash += detail::Mix(detail::Mix(static_cast<UInt64>(4 * corner + dimension)));
        lowest = Min(lowest, corner);
        ++distinct;
      });
      if (distinct >= dimension) put(lowest, Id2(static_cast<Id>(hash), cell));
    });
  });
  const auto putPairs = [&](Id point, const auto& put) {
    detail::ForEachRun(sides.Get(point), [&](std::span<const Id2> sharing) {
      for (const Id2& own : sharing) {
        for (const Id2& other : sharing) {
          if (own[1] != other[1]) put(own[1], other[1]);
        }
      }
    });
  };
  return Buckets<Id>(mesh.GetNumberOfCells(), mesh.GetNumberOfPoints(), putPairs).ToLists();
}

Neighbors::StorageType FindNeighbors(const DataSet& mesh, Field::Association place) {
  const bool ofPoints = place == Field::Association::Points;
  if (!ofPoints && place != Field::Association::Cells)
    throw ErrorBadValue("cannot find neighbours there: ask for those of the points or of the cells");
  const UnknownCellSet& cells = mesh.GetCellSet();
  const Id count = ofPoints ? mesh.GetNumberOfPoints() : mesh.GetNumberOfCells();
  const ScopedHost here;
  if (cells.GetNumberOfCells() == 0) {
    ArrayHandle<Int32> offsets;
    offsets.AllocateAndFill(count + 1, 0);
    return {{offsets, {}}, Id3(1), count};
  }
  if (cells.GetKind() == CellSetKind::Structured &&
      FindVisibleCells(mesh, HiddenCellBit).GetNumberOfValues() == 0) {
    const Id3 points = cells.GetExtent().PointDimensions;
    return {{}, ofPoints ? points : Max(points - Id3(1), Id3(1)), count};
  }

  const std::optional<Welded> welded = Weld(mesh);
  detail::MemoKey key{ofPoints ? "point neighbours" : "cell neighbours", {static_cast<Float64>(count)}};
  key.Add(mesh.GetGhostFlags(Field::Association::Points)).Add(mesh.GetGhostFlags(Field::Association::Cells));
  if (welded) key.Add(welded->StandIns).Add(mesh.GetCoordinateSystem().GetData());
  const auto list = [&] {
    if (!ofPoints) return ListCellNeighbors(welded ? welded->Mesh : mesh);
    return welded ? ListNeighborsOfCopies(mesh, welded->StandIns.GetReadPointer()) : ListPointNeighbors(mesh);
  };
  return {cells.GetMemo().Remember(key, list), Id3(1), count};
}

}  // namespace

exec::IndexLists detail::IdLists::Read(DeviceAdapterId device, Token& token) const {
  return {Offsets.PrepareForInput(device, token), Ids.PrepareForInput(device, token)};
}

Neighbors::Neighbors(const DataSet& mesh, Field::Association place)
    : ArrayHandle(FindNeighbors(mesh, place)) {}

CellEdges::CellEdges(const DataSet& mesh)
    : ArrayHandle({CellParts(mesh), ListEdgesOfPolyhedra(mesh.GetCellSet()), mesh.GetNumberOfCells()}) {}

}  // namespace vizlet::cont
