// What a worklet sees of a `MeshOut` argument.
#pragma once

#include <vizlet/cont/MergeEdges.h>
#include <vizlet/cont/arg/CellSet.h>
#include <vizlet/cont/arg/Emit.h>
#include <vizlet/core/Math.h>
#include <vizlet/core/Pair.h>

namespace vizlet::exec {

namespace detail {

/// The lists that a worklet adds to. The first four are the kinds of new point, in the order of their ids.
struct MeshLists {
  enum : std::size_t {
    Edges,
    Inner,
    Blends,
    Placed,
    InnerPoints,
    BlendPoints,
    Cells,
    Corners,
    Sources,
    Faces,
    FaceCorners,
    Count
  };
};

/// What a worklet needs to know of the input, and of the mesh that it makes.
struct MeshSetting {
  PolyhedronFaces OldFaces;
  Id OldCellCount = 0;
  /// Each is null where all are.
  const bool* IsCellShown = nullptr;
  const bool* IsInputShown = nullptr;
  bool InputsAreCells = false;
  bool KeepsSources = false;
  bool KeepsShapes = true;
  /// 4 for a left-handed grid, whose cells must have their top and bottom swapped.
  IdComponent Mirror = 0;
};

/// The memory of the lists. While counting there is none, and the ids of new points only differ.
struct MeshArrays {
  Id FirstEdge = Id{1} << 40;
  Id FirstInner = Id{2} << 40;
  Id FirstBlend = Id{3} << 40;
  Id FirstPlaced = Id{4} << 40;
  cont::EdgeKey* Edges = nullptr;
  /// Negative where they count from the key's second point. Null where they are found later.
  Float64* EdgeWeights = nullptr;
  Id* InnerEnds = nullptr;
  Int32* InnerPoints = nullptr;
  Id* BlendEnds = nullptr;
  Int32* BlendPoints = nullptr;
  Float64* BlendWeights = nullptr;
  Vec3f_64* Places = nullptr;
  Int32* Models = nullptr;
  UInt8* Shapes = nullptr;
  Id* CellEnds = nullptr;
  Int32* Corners = nullptr;
  Id* Sources = nullptr;
  Id* FaceEnds = nullptr;
  Id* FaceCells = nullptr;
  Int32* FaceCorners = nullptr;
};

template <bool Writes>
struct MeshChannels {
  MeshSetting Setting;
  MeshArrays Arrays = {};
  EmitCursor Cursors[MeshLists::Count] = {};
};

template <bool Writes>
inline constexpr std::size_t CursorCount<MeshChannels<Writes>> = MeshLists::Count;

/// A worklet that visits points sees each as a vertex.
template <typename Indices>
inline constexpr bool VisitsCells = false;
template <arg::TopologyIndices Indices>
inline constexpr bool VisitsCells<Indices> =
    !std::is_same_v<typename Indices::CellShapeTag, CellShapeTagVertex>;

}  // namespace detail

/// Adds cells and points to a `cont::NewMesh`. A cell's points are given by id: that of one of the input's
/// points, or one that an `Add` function has returned. The worklet runs twice, first to count, so both runs
/// must make the same calls, and only the second gets ids that mean anything.
template <typename Indices, bool Writes>
class MeshEmitter {
  using Lists = detail::MeshLists;

public:
  static constexpr bool IsCounting = !Writes;

  VIZLET_EXEC MeshEmitter(const Indices& indices, const detail::MeshChannels<Writes>& out)
      : indices_(&indices),
        out_(&out),
        source_(out.Setting.InputsAreCells ? indices.GetInputIndex() : -1),
        isShown_(out.Setting.IsInputShown == nullptr || out.Setting.IsInputShown[indices.GetInputIndex()]) {}

  /// Says which of the input's cells the next ones come from, and take their cell fields from. For a worklet
  /// that visits the input's cells, it is the visited one. Nothing is made of a hidden or ghost cell.
  VIZLET_EXEC void SetSourceCell(Id cell) const {
    const detail::MeshSetting& setting = out_->Setting;
    source_ = cell;
    isShown_ = setting.IsCellShown == nullptr || cell < 0 || cell >= setting.OldCellCount ||
               setting.IsCellShown[cell];
  }

  /// A point between two old ones: `from` itself for the weight 0, and `to` for 1. Cells share it if they
  /// name the same place on the edge, from either end, to within 1e-6 of its length.
  VIZLET_EXEC Id AddEdgePoint(Id from, Id to, Float64 weight) const {
    if (weight == 1) return to;
    // A blanked point may hold any value.
    if (weight == 0 || from == to || (!isShown_ && !(weight > 0 && weight < 1))) return from;
    const Float64 stored = weight > 0 ? weight : Nan64();
    return from < to ? PutEdge({from, to}, stored) : PutEdge({to, from}, weight == 0.5 ? stored : -stored);
  }
  /// The one point on an edge between old points, whose weight `NewMeshOptions::WeighCrossings` gives once
  /// the cells' are merged. Every cell must give the ends in the same order.
  VIZLET_EXEC Id AddCrossing(Id from, Id to) const { return PutEdge({from, to}, Nan64()); }

  /// The mean of some old points, or their weighted mean, with their fields'. Cells share it if they name the
  /// same points with the same weights, in any order.
  VIZLET_EXEC Id AddBlend(const VecLike auto& points) const {
    return PutBlend(points.GetNumberOfComponents(), points, EqualWeights{});
  }
  VIZLET_EXEC Id AddBlend(const VecLike auto& points, const VecLike auto& weights) const {
    return PutBlend(points.GetNumberOfComponents(), points, weights);
  }
  template <IdComponent N>
  VIZLET_EXEC Id AddBlend(const Id (&points)[N]) const {
    return PutBlend(N, points, EqualWeights{});
  }
  template <IdComponent N>
  VIZLET_EXEC Id AddBlend(const Id (&points)[N], const Float64 (&weights)[N]) const {
    return PutBlend(N, points, weights);
  }

  /// The mean of `pointAt(0)` to `pointAt(count - 1)`, which are old points or points on edges. It is never
  /// merged with another, so it suits the inside of a cell.
  template <std::invocable<IdComponent> PointAt>
  VIZLET_EXEC Id AddInnerPoint(IdComponent count, PointAt&& pointAt) const {
    const Id end = PutList<Lists::InnerPoints>(out_->Arrays.InnerPoints, count, pointAt, true);
    const Id index = Take<Lists::Inner>(1);
    if (Fits<Lists::Inner>()) out_->Arrays.InnerEnds[index] = end;
    return out_->Arrays.FirstInner + index;
  }

  /// A point at any place, with the fields of the point `model`, which is of any other kind. It is never
  /// merged with another.
  VIZLET_EXEC Id AddPoint(const Vec3f_64& place, Id model) const {
    const Id index = Take<Lists::Placed>(1);
    if (Fits<Lists::Placed>()) {
      out_->Arrays.Places[index] = place;
      out_->Arrays.Models[index] = static_cast<Int32>(model);
    }
    return out_->Arrays.FirstPlaced + index;
  }

  /// A cell of a `CELL_SHAPE_` or any other VTK type, over `pointAt(0)` to `pointAt(count - 1)` or over a
  /// list. `pointAt` is called once for each index, in rising order. A polyhedron lists each of its points
  /// once, and has the faces that were added just before it.
  template <std::invocable<IdComponent> PointAt>
  VIZLET_EXEC void AddCell(UInt8 shape, IdComponent count, PointAt&& pointAt) const {
    CloseCell(shape, PutList<Lists::Corners>(out_->Arrays.Corners, count, pointAt, isShown_));
  }
  VIZLET_EXEC void AddCell(UInt8 shape, const VecLike auto& points) const {
    AddCell(shape, points.GetNumberOfComponents(), [&](IdComponent i) { return points[i]; });
  }
  template <IdComponent N>
  VIZLET_EXEC void AddCell(UInt8 shape, const Id (&points)[N]) const {
    AddCell(shape, N, [&](IdComponent i) { return points[i]; });
  }

  /// Several cells from a table, faster than one by one. Cell `i` has `shapes[i]`, and `pointAt(k)` for each
  /// `k` from `ends[i - 1]`, or from 0, up to `ends[i]`. None is a polyhedron.
  template <std::invocable<IdComponent> PointAt>
  VIZLET_EXEC void AddCells(IdComponent count, const UInt8* shapes, const UInt8* ends,
                            PointAt&& pointAt) const {
    if (count <= 0) return;
    const IdComponent size = ends[count - 1];
    const Id start = PutList<Lists::Corners>(out_->Arrays.Corners, size, pointAt, isShown_) - size;
    if (!isShown_) return;
    const Id first = Take<Lists::Cells>(count);
    if (Fits<Lists::Cells>() && out_->Setting.KeepsShapes) {
      UInt8* const toShapes = out_->Arrays.Shapes + first;
      Id* const toEnds = out_->Arrays.CellEnds + first;
      for (IdComponent i = 0; i < count; ++i) {
        toShapes[i] = shapes[i];
        toEnds[i] = start + ends[i];
      }
    }
    if (!out_->Setting.KeepsSources || source_ == -1) return;
    const Id place = Take<Lists::Sources>(count);
    for (IdComponent i = 0; i < count && Fits<Lists::Sources>(); ++i)
      out_->Arrays.Sources[place + i] = source_;
  }

  /// A face of the next cell, which is a polyhedron. Its points run anticlockwise as seen from outside.
  template <std::invocable<IdComponent> PointAt>
  VIZLET_EXEC void AddFace(IdComponent count, PointAt&& pointAt) const {
    const Id end = PutList<Lists::FaceCorners>(out_->Arrays.FaceCorners, count, pointAt, isShown_);
    if (!isShown_) return;
    const Id index = Take<Lists::Faces>(1);
    if (!Fits<Lists::Faces>()) return;
    out_->Arrays.FaceEnds[index] = end;
    out_->Arrays.FaceCells[index] = out_->Cursors[Lists::Cells].Next;
  }
  VIZLET_EXEC void AddFace(const VecLike auto& points) const {
    AddFace(points.GetNumberOfComponents(), [&](IdComponent i) { return points[i]; });
  }
  template <IdComponent N>
  VIZLET_EXEC void AddFace(const Id (&points)[N]) const {
    AddFace(N, [&](IdComponent i) { return points[i]; });
  }

  /// The visited cell as it is.
  VIZLET_EXEC void KeepCell() const {
    if constexpr (detail::VisitsCells<Indices>) {
      const auto& ids = indices_->GetIndicesIncident();
      PutLike(indices_->GetCellShape().Id, [&](IdComponent i) { return ids[i ^ out_->Setting.Mirror]; });
    }
    static_assert(detail::VisitsCells<Indices>,
                  "KeepCell needs a worklet that visits cells; others use AddCell");
  }

  /// A cell like the visited one, faces and all, that has `pointAt(i)` in the place of its point `i`. A pixel
  /// or a voxel becomes a quadrilateral or a hexahedron, which need not lie along the axes.
  template <std::invocable<IdComponent> PointAt>
  VIZLET_EXEC void CopyCell(PointAt&& pointAt) const {
    if constexpr (detail::VisitsCells<Indices>) {
      const UInt8 shape = indices_->GetCellShape().Id;
      const IdComponent boxCorners = shape == CELL_SHAPE_VOXEL ? 8 : shape == CELL_SHAPE_PIXEL ? 4 : 0;
      PutLike(static_cast<UInt8>(boxCorners > 0 ? shape + 1 : shape), [&](IdComponent i) {
        return pointAt(i < boxCorners ? SwapFarCorners(i) : i ^ out_->Setting.Mirror);
      });
    }
    static_assert(detail::VisitsCells<Indices>,
                  "CopyCell needs a worklet that visits cells; others use AddCell");
  }

private:
  struct EqualWeights {
    VIZLET_EXEC Float64 operator[](IdComponent) const { return 1; }
  };

  /// Takes the next places of a list, and returns the first. They may be written if they then `Fits`.
  template <std::size_t List>
  VIZLET_EXEC Id Take(IdComponent count) const {
    const Id first = out_->Cursors[List].Next;
    out_->Cursors[List].Next += count > 0 ? count : 0;
    return first;
  }
  template <std::size_t List>
  VIZLET_EXEC bool Fits() const {
    return Writes && out_->Cursors[List].Next <= out_->Cursors[List].End;
  }

  /// Returns where the list ends. `pointAt` may add points, so it is called even when nothing is written: a
  /// ghost cell's then settle the weights on its edges, as they do on the rank that owns it.
  template <std::size_t List, typename PointAt>
  VIZLET_EXEC Id PutList(Int32* to, IdComponent count, PointAt&& pointAt, bool isKept) const {
    const Id first = Take<List>(isKept ? count : 0);
    if (isKept && Fits<List>()) [[likely]] {
      for (IdComponent i = 0; i < count; ++i) to[first + i] = static_cast<Int32>(pointAt(i));
    } else {
      for (IdComponent i = 0; i < count; ++i) static_cast<void>(pointAt(i));
    }
    return out_->Cursors[List].Next;
  }

  VIZLET_EXEC Id PutEdge(const cont::EdgeKey& key, Float64 weight) const {
    const Id index = Take<Lists::Edges>(1);
    if (Fits<Lists::Edges>()) {
      out_->Arrays.Edges[index] = key;
      if (out_->Arrays.EdgeWeights != nullptr) out_->Arrays.EdgeWeights[index] = weight;
    }
    return out_->Arrays.FirstEdge + index;
  }

  /// A blend of one point or two is that point or one on an edge, which other cells may name as such.
  template <typename Points, typename Weights>
  VIZLET_EXEC Id PutBlend(IdComponent count, const Points& points, const Weights& weights) const {
    IdComponent used = 0;
    IdComponent first = 0;
    IdComponent last = 0;
    for (IdComponent i = 0; i < count; ++i) {
      if (weights[i] == 0) continue;
      last = i;
      if (used++ == 0) first = i;
    }
    if (used == 1) return points[first];
    if (used == 2 && weights[first] > 0 && weights[last] > 0) {
      // From the same end in every cell, so that all come to the same bits.
      if (points[last] < points[first]) Swap(first, last);
      const auto share = static_cast<Float64>(weights[last]);
      return AddEdgePoint(points[first], points[last],
                          share / (static_cast<Float64>(weights[first]) + share));
    }
    Id next = Take<Lists::BlendPoints>(used);
    const Id index = Take<Lists::Blends>(1);
    if (Fits<Lists::BlendPoints>() && Fits<Lists::Blends>()) {
      for (IdComponent i = 0; i < count; ++i) {
        if (weights[i] == 0) continue;
        out_->Arrays.BlendPoints[next] = static_cast<Int32>(points[i]);
        out_->Arrays.BlendWeights[next++] = static_cast<Float64>(weights[i]);
      }
      out_->Arrays.BlendEnds[index] = next;
    }
    return out_->Arrays.FirstBlend + index;
  }

  VIZLET_EXEC void CloseCell(UInt8 shape, Id end) const {
    if (!isShown_) return;
    const Id index = Take<Lists::Cells>(1);
    if (Fits<Lists::Cells>() && out_->Setting.KeepsShapes) {
      out_->Arrays.Shapes[index] = shape;
      out_->Arrays.CellEnds[index] = end;
    }
    if (!out_->Setting.KeepsSources || source_ == -1) return;
    const Id place = Take<Lists::Sources>(1);
    if (Fits<Lists::Sources>()) out_->Arrays.Sources[place] = source_;
  }

  template <typename PointAt>
  VIZLET_EXEC void PutLike(UInt8 shape, const PointAt& pointAt) const {
    const auto& ids = indices_->GetIndicesIncident();
    const IdComponent count = ids.GetNumberOfComponents();
    const Id end = PutList<Lists::Corners>(out_->Arrays.Corners, count, pointAt, isShown_);
    if (shape == CELL_SHAPE_POLYHEDRON && isShown_ && source_ >= 0 && source_ < out_->Setting.OldCellCount) {
      const PolyhedronFaces& faces = out_->Setting.OldFaces;
      for (IdComponent index = 0; index < faces.GetNumberOfFaces(source_); ++index) {
        const auto face = faces.GetFace(source_, index);
        AddFace(face.GetNumberOfComponents(), [&](IdComponent i) {
          if (!Fits<Lists::Corners>()) return Int32{0};
          IdComponent corner = 0;
          while (corner + 1 < count && ids[corner] != face[i]) ++corner;
          return out_->Arrays.Corners[end - count + corner];
        });
      }
    }
    CloseCell(shape, end);
  }

  const Indices* indices_;
  const detail::MeshChannels<Writes>* out_;
  mutable Id source_;
  mutable bool isShown_;
};

namespace arg {

template <bool Writes>
struct Fetch<FetchTagMeshOut, AspectTagDefault, exec::detail::MeshChannels<Writes>> : FetchLoadOnly {
  template <typename Indices>
  VIZLET_EXEC MeshEmitter<Indices, Writes> Load(const Indices& indices,
                                                const exec::detail::MeshChannels<Writes>& out) const {
    return {indices, out};
  }
};

}  // namespace arg
}  // namespace vizlet::exec
