#include <vizlet/cont/CellParts.h>

#include <algorithm>
#include <array>
#include <map>

#include <vizlet/cont/Subset.h>
#include <vizlet/cont/detail/CellLattice.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

using exec::detail::CellLayout;
using exec::detail::TableRows;

/// The tables of `exec::CellParts` while they grow. The first layouts are those of the shapes, by id.
struct TableBuilder {
  using NodeList = std::vector<Int32>;

  std::vector<CellLayout> Layouts = std::vector<CellLayout>(256);
  std::vector<TableRows> Pieces;
  std::vector<TableRows> Lists;
  NodeList Nodes;

  TableRows AddLists(const std::vector<NodeList>& lists) {
    const TableRows rows{static_cast<Int32>(Lists.size()), static_cast<Int32>(lists.size())};
    for (const NodeList& list : lists) {
      Lists.push_back({static_cast<Int32>(Nodes.size()), static_cast<Int32>(list.size())});
      Nodes.insert(Nodes.end(), list.begin(), list.end());
    }
    return rows;
  }

  CellLayout AddLattice(IdComponent dimension, const detail::CellLattice& lattice) {
    std::map<std::array<Id, 3>, Int32> nodeAt;
    for (const Id3& node : lattice.Nodes)
      nodeAt.emplace(std::array{node[0], node[1], node[2]}, nodeAt.size());
    const auto nodesOf = [&](const detail::Places& places) {
      NodeList list;
      for (const Id3& place : places) list.push_back(nodeAt.at({place[0], place[1], place[2]}));
      return list;
    };
    CellLayout layout{dimension, {}, {static_cast<Int32>(Pieces.size()), 0}};
    std::vector<NodeList> facets;
    std::map<NodeList, NodeList> unshared;
    for (const detail::Places& piece : lattice.Pieces) {
      if (dimension < 3) {
        facets.push_back(nodesOf(piece));
        continue;
      }
      std::vector<NodeList> faces;
      for (const detail::Places& face : detail::FindHullFaces(piece)) {
        NodeList key = faces.emplace_back(nodesOf(face));
        std::ranges::sort(key);
        if (unshared.erase(key) == 0) unshared[key] = faces.back();
      }
      Pieces.push_back(AddLists(faces));
      ++layout.Pieces.Count;
    }
    for (const auto& [key, face] : unshared) facets.push_back(face);
    layout.Facets = AddLists(facets);
    return layout;
  }
};

/// Files wind a polyhedron's faces any way. Faces agree when they run through a shared edge in opposite
/// senses.
class FaceOrienter {
public:
  /// Marks the faces from `first` up to `end` that disagree with the first.
  void Orient(const exec::IndexLists& faces, Id first, Id end, UInt8* isReversed) {
    edges_.clear();
    for (Id face = first; face < end; ++face) {
      const auto points = faces.GetIndices(face);
      for (IdComponent i = 0, count = points.GetNumberOfComponents(); i < count; ++i) {
        const Id from = points[i];
        const Id to = points[i + 1 < count ? i + 1 : 0];
        if (from != to) edges_.push_back({std::min(from, to), std::max(from, to), face, from < to});
      }
    }
    std::ranges::sort(edges_, {}, [](const Edge& edge) {
      return std::array{edge.Low, edge.High, edge.Face};
    });
    // Each face's neighbours, as a list threaded through the pairs of edges.
    lastJoint_.assign(static_cast<std::size_t>(end - first), -1);
    joints_.clear();
    const auto lastOf = [&](Id face) -> Id& { return lastJoint_[static_cast<std::size_t>(face - first)]; };
    for (std::size_t i = 1; i < edges_.size(); ++i) {
      if (!IsPair(i)) continue;
      const Edge& a = edges_[i - 1];
      const Edge& b = edges_[i];
      for (const auto& [own, other] : {std::pair(a.Face, b.Face), std::pair(b.Face, a.Face)})
        joints_.push_back({other, std::exchange(lastOf(own), std::ssize(joints_)), a.Rises == b.Rises});
    }
    constexpr UInt8 unknown = 2;
    std::fill(isReversed + first, isReversed + end, unknown);
    for (Id seed = first; seed < end; ++seed) {
      if (isReversed[seed] != unknown) continue;
      isReversed[seed] = 0;
      for (waiting_.assign(1, seed); !waiting_.empty();) {
        const Id face = waiting_.back();
        waiting_.pop_back();
        for (Id next = lastOf(face); next >= 0;) {
          const Joint& joint = joints_[static_cast<std::size_t>(next)];
          next = joint.Next;
          if (isReversed[joint.Face] != unknown) continue;
          isReversed[joint.Face] = (isReversed[face] != 0) != joint.Disagrees;
          waiting_.push_back(joint.Face);
        }
      }
    }
  }

private:
  struct Edge {
    Id Low;
    Id High;
    Id Face;
    bool Rises;
  };

  struct Joint {
    Id Face;
    Id Next;
    bool Disagrees;
  };

  /// Whether the edge at `i` is the one before, and no third face has it. Where a solid touches itself along
  /// an edge, the faces there say nothing of each other.
  bool IsPair(std::size_t i) const {
    const auto isSame = [&](std::size_t other) {
      return other < edges_.size() && edges_[other].Low == edges_[i].Low &&
             edges_[other].High == edges_[i].High;
    };
    return isSame(i - 1) && !isSame(i + 1) && (i < 2 || !isSame(i - 2));
  }

  std::vector<Edge> edges_;
  std::vector<Id> lastJoint_;
  std::vector<Joint> joints_;
  std::vector<Id> waiting_;
};

ArrayHandle<UInt8> FindReversedFaces(const PolyhedronFaces& stored) {
  if (stored.IsEmpty()) return {};
  Token token;
  const exec::PolyhedronFaces faces = stored.PrepareForExecution(DeviceAdapterTagSerial{}, token);
  auto isReversed = AllocateArrayHandle<UInt8>(faces.Faces.GetNumberOfElements());
  ForEachRange(faces.CellOffsets.GetNumberOfValues() - 1, [&, flags = isReversed.WriteSpan().data()](Id begin,
                                                                                                     Id end) {
    FaceOrienter orienter;
    for (Id cell = begin; cell < end; ++cell)
      orienter.Orient(faces.Faces, faces.CellOffsets.Get(cell), faces.CellOffsets.Get(cell + 1), flags);
  });
  return isReversed;
}

}  // namespace

CellParts::CellParts(const DataSet& mesh) : cells_(mesh.GetCellSet()) {
  if (cells_.GetNumberOfCells() == 0) return;
  points_ = mesh.GetCoordinateSystem().GetPoints();
  if (cells_.GetKind() == CellSetKind::Structured) {
    const auto corners = AllocateArrayHandle<Id>(cells_.GetNumberOfPointsInCell(0));
    cells_.GetCellPointIds(0, corners.WriteSpan().data());
    connectivity_ = corners;
    gridCells_ = Id3(1);
    for (IdComponent axis = 0, own = 0; axis < 3; ++axis) {
      if (const Id points = cells_.GetExtent().PointDimensions[axis]; points > 1)
        gridCells_[own++] = points - 1;
    }
  } else {
    connectivity_ = cells_.GetConnectivity();
  }
  if (cells_.GetKind() == CellSetKind::Explicit) {
    shapes_ = cells_.GetShapes();
    offsets_ = cells_.GetOffsets();
  }
  MakeTables(mesh);
  faceIsReversed_ = FindReversedFaces(cells_.GetPolyhedronFaces());
  FindVisibleCells(mesh);
}

void CellParts::MakeTables(const DataSet& mesh) {
  const auto hasAnyDegree = [](const CellTypeInfo& type) { return type.IsVariable && !type.IsLinear; };
  TableBuilder tables;
  bool needsLayoutOfCell = false;
  for (const ShapeCount& found : cells_.GetShapeCounts()) {
    const CellTypeInfo type = GetCellTypeInfo(found.Shape);
    if (found.Shape == CELL_SHAPE_EMPTY) continue;
    dimensions_ |= 1U << type.Dimension;
    if (hasAnyDegree(type)) {
      needsLayoutOfCell = true;
    } else if (type.IsVariable && (type.Dimension < 3 || found.Shape == CELL_SHAPE_POLYHEDRON)) {
      tables.Layouts[found.Shape].Dimension = type.Dimension;
    } else {
      tables.Layouts[found.Shape] =
          tables.AddLattice(type.Dimension, detail::MakeCellLattice(found.Shape, type.PointCount, Id3(0)));
    }
  }
  if (needsLayoutOfCell) {
    const ArrayHandle<Id> degrees = detail::FindCellDegrees(mesh);
    const std::span<const Id> degree = degrees.ReadSpan();
    std::map<std::array<Id, 5>, Int32> known;
    layoutOfCell_.Allocate(cells_.GetNumberOfCells());
    for (Id cell = 0; Int32 & layout : layoutOfCell_.WriteSpan()) {
      const UInt8 shape = cells_.GetCellShape(cell);
      const IdComponent count = cells_.GetNumberOfPointsInCell(cell);
      const auto at = static_cast<std::size_t>(3 * cell++);
      const CellTypeInfo type = GetCellTypeInfo(shape);
      layout = shape;
      if (!hasAnyDegree(type)) continue;
      const Id3 own = degree.empty() ? Id3(0) : Id3(degree[at], degree[at + 1], degree[at + 2]);
      const auto [entry, isNew] =
          known.try_emplace({shape, count, own[0], own[1], own[2]}, tables.Layouts.size());
      if (isNew)
        tables.Layouts.push_back(
            tables.AddLattice(type.Dimension, detail::MakeCellLattice(shape, count, own)));
      layout = entry->second;
    }
  }
  layouts_ = make_ArrayHandleMove(std::move(tables.Layouts));
  pieces_ = make_ArrayHandleMove(std::move(tables.Pieces));
  lists_ = make_ArrayHandleMove(std::move(tables.Lists));
  nodes_ = make_ArrayHandleMove(std::move(tables.Nodes));
}

void CellParts::FindVisibleCells(const DataSet& mesh) {
  visible_ = make_ArrayHandleOver<UInt8>(cont::FindVisibleCells(mesh).GetStorage().GetBuffer());
}

exec::CellParts CellParts::PrepareForExecution(DeviceAdapterId device, Token& token) const {
  const auto read = [&](const auto& array) { return array.PrepareForInput(device, token); };
  const bool hasCells = cells_.GetNumberOfCells() > 0;
  return {read(points_),
          {read(layouts_), read(pieces_), read(lists_), read(nodes_)},
          {read(offsets_), read(connectivity_)},
          read(shapes_),
          hasCells ? cells_.GetCellShape(0) : UInt8{CELL_SHAPE_EMPTY},
          hasCells ? cells_.GetNumberOfPointsInCell(0) : 0,
          gridCells_,
          read(layoutOfCell_),
          read(visible_),
          cells_.GetPolyhedronFaces().PrepareForExecution(device, token),
          read(faceIsReversed_)};
}

}  // namespace vizlet::cont
