// Finds the skin without matching faces. Each facet toggles its fingerprint into a word at each of its
// corners, so a shared facet undoes itself, and a word is left over exactly at the points of the skin; unless
// different fingerprints cancel, which has a chance of about 2^-60 at each.
#include <vizlet/cont/array/ArrayHandleImplicit.h>

#include "common/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// Up to this many threads each have words of their own. More share one set, atomically, to bound the memory.
constexpr Id MostLanes = 4;
/// How far ahead in the connectivity words are asked for.
constexpr Id Lookahead = 64;

template <bool IsShared>
struct Words {
  UInt64* OfPoint;

  /// Where points come in no order, each word is a cache miss, so it is asked for some cells ahead.
  VIZLET_EXEC void Expect(Id point) const { exec::PrefetchMemory(OfPoint + point); }

  VIZLET_EXEC void Toggle(Id point, UInt64 bits) const {
    if constexpr (IsShared) {
      AtomicXor(OfPoint + point, bits, MemoryOrder::Relaxed);
    } else {
      OfPoint[point] ^= bits;
    }
  }
};

VIZLET_EXEC void ToggleTetrahedron(const auto& words, Id a, Id b, Id c, Id d) {
  const UInt64 ab = Scramble(a) * Scramble(b);
  const UInt64 cd = Scramble(c) * Scramble(d);
  const UInt64 abc = ab * Scramble(c);
  const UInt64 abd = ab * Scramble(d);
  const UInt64 acd = cd * Scramble(a);
  const UInt64 bcd = cd * Scramble(b);
  words.Toggle(a, abc ^ abd ^ acd);
  words.Toggle(b, abc ^ abd ^ bcd);
  words.Toggle(c, abc ^ acd ^ bcd);
  words.Toggle(d, abd ^ acd ^ bcd);
}

/// For the ids round one end of a prism, then those round the other. Does nothing, and returns false, if an
/// edge has collapsed.
template <IdComponent Count, IdComponent Sides = Count / 2>
VIZLET_EXEC bool TogglePrism(const auto& words, const Vec<Id, Count>& ids) {
  Vec<UInt64, Sides> uprights;
  UInt64 bottom = 1;
  UInt64 top = 1;
  VIZLET_UNROLL
  for (IdComponent i = 0; i < Sides; ++i) {
    const IdComponent next = (i + 1) % Sides;
    if (ids[i] == ids[next] || ids[i + Sides] == ids[next + Sides] || ids[i] == ids[i + Sides]) [[unlikely]]
      return false;
    uprights[i] = Scramble(ids[i]) * Scramble(ids[i + Sides]);
    bottom *= Scramble(ids[i]);
    top *= Scramble(ids[i + Sides]);
  }
  VIZLET_UNROLL
  for (IdComponent i = 0; i < Sides; ++i) {
    const UInt64 sides =
        uprights[i] * uprights[(i + 1) % Sides] ^ uprights[i] * uprights[(i + Sides - 1) % Sides];
    words.Toggle(ids[i], bottom ^ sides);
    words.Toggle(ids[i + Sides], top ^ sides);
  }
  return true;
}

/// The same for the ids round a pyramid's base, and its apex.
VIZLET_EXEC bool TogglePyramid(const auto& words, const Id4& base, Id apex) {
  Vec<UInt64, 4> sides;
  UInt64 bottom = 1;
  VIZLET_UNROLL
  for (IdComponent i = 0; i < 4; ++i) {
    if (base[i] == base[(i + 1) % 4] || base[i] == apex) [[unlikely]]
      return false;
    sides[i] = Scramble(base[i]) * Scramble(base[(i + 1) % 4]) * Scramble(apex);
    bottom *= Scramble(base[i]);
  }
  VIZLET_UNROLL
  for (IdComponent i = 0; i < 4; ++i) words.Toggle(base[i], bottom ^ sides[i] ^ sides[(i + 3) % 4]);
  words.Toggle(apex, sides[0] ^ sides[1] ^ sides[2] ^ sides[3]);
  return true;
}

/// The common shapes are written out, which is several times faster than walking their facets. Does nothing,
/// and returns false, for any other cell.
template <typename Words, typename Points>
VIZLET_EXEC bool ToggleCommonShape(const Words& words, UInt8 shape, const Points& points) {
  const auto prism = [&](auto... order) {
    return TogglePrism(words, Vec<Id, sizeof...(order)>(points[order]...));
  };
  if (shape == CELL_SHAPE_TETRA) {
    ToggleTetrahedron(words, points[0], points[1], points[2], points[3]);
    return true;
  }
  if (shape == CELL_SHAPE_HEXAHEDRON) return prism(0, 1, 2, 3, 4, 5, 6, 7);
  if (shape == CELL_SHAPE_VOXEL) return prism(0, 1, 3, 2, 4, 5, 7, 6);
  if (shape == CELL_SHAPE_WEDGE) return prism(0, 1, 2, 3, 4, 5);
  return shape == CELL_SHAPE_PYRAMID &&
         TogglePyramid(words, {points[0], points[1], points[2], points[3]}, points[4]);
}

template <typename Words>
[[gnu::noinline]] VIZLET_EXEC void ToggleAnyShape(Words words, const exec::CellParts& parts, Id index) {
  const exec::CellParts::Cell cell = parts.GetCell(index);
  if (cell.GetDimension() < 3 || ToggleCommonShape(words, cell.Shape, cell.Points)) return;
  for (IdComponent side = 0, count = parts.GetNumberOfFacets(cell); side < count; ++side) {
    const exec::PointList facet = parts.GetFacet(cell, side);
    const UInt64 fingerprint = Fingerprint(facet);
    ForEachCorner(facet, [&](Id point) { words.Toggle(point, fingerprint); });
  }
}

/// Each run takes an equal share of the cells. `narrowIds` is the connectivity if it has 32 bits, or empty.
template <bool IsShared>
struct ToggleFacets : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn runs, ExecObject parts, WholeArrayIn narrowIds,
                                WholeArrayInOut words);

  Id Runs;
  Id Cells;
  Id Points;

  VIZLET_EXEC void operator()(Id run, const exec::CellParts& parts, const auto& narrowIds,
                              const auto& allWords) const {
    const Words<IsShared> words{allWords.GetArray() + (IsShared ? 0 : run * Points)};
    const Id begin = Runs == Cells ? run : Cells * run / Runs;
    const Id end = Runs == Cells ? run + 1 : Cells * (run + 1) / Runs;
    const Int32* ids = narrowIds.GetArray();
    const Id idCount = narrowIds.GetNumberOfValues();
    // A copy that no call is given stays in registers.
    exec::CellParts own = parts;
    const auto toggle = [&](Id cell, UInt8 shape, Id first, IdComponent expected) {
      if (first + Lookahead + expected <= idCount) {
        for (IdComponent i = 0; i < expected; ++i) words.Expect(ids[first + Lookahead + i]);
      }
      if (own.IsVisible(cell) && !ToggleCommonShape(words, shape, ids + first))
        ToggleAnyShape(words, parts, cell);
    };
    const auto areAll = [&](UInt8 shape, IdComponent size) {
      return own.Shapes.GetNumberOfValues() == 0 && own.CommonShape == shape && own.CommonCount == size;
    };
    if (idCount == 0) {
      for (Id cell = begin; cell < end; ++cell) {
        if (own.IsVisible(cell)) ToggleAnyShape(words, parts, cell);
      }
    } else if (areAll(CELL_SHAPE_TETRA, 4)) {
      for (Id cell = begin; cell < end; ++cell) toggle(cell, CELL_SHAPE_TETRA, 4 * cell, 4);
    } else if (areAll(CELL_SHAPE_HEXAHEDRON, 8)) {
      for (Id cell = begin; cell < end; ++cell) toggle(cell, CELL_SHAPE_HEXAHEDRON, 8 * cell, 8);
    } else {
      for (Id index = begin; index < end; ++index) {
        exec::CellParts::Cell cell = own.GetCell(index);
        toggle(index, cell.Shape, cell.Points.First, 6);
      }
    }
  }
};

struct JoinLanes : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, WholeArrayIn words, FieldOut marks);

  Id Points;

  VIZLET_EXEC void operator()(Id point, const auto& words, UInt8& mark) const {
    UInt64 bits = 0;
    for (Id at = point; at < words.GetNumberOfValues(); at += Points) bits ^= words.Get(at);
    mark = bits != 0;
  }
};

}  // namespace

ArrayHandle<UInt8> MarkSkinPoints(const cont::DataSet& mesh, const cont::CellParts& parts) {
  const cont::UnknownCellSet& cells = mesh.GetCellSet();
  const Id cellCount = cells.GetNumberOfCells();
  const Id pointCount = mesh.GetNumberOfPoints();
  const Id threads =
      cont::GetRuntimeDeviceTracker().CanRunOn(cont::DeviceAdapterTagTBB{}) ? cont::GetThreadCount() : 1;
  ArrayHandle<Int32> narrowIds;
  if (cells.GetKind() != cont::CellSetKind::Structured && cells.GetConnectivity().IsNarrow())
    narrowIds = cont::make_ArrayHandleOver<Int32>(cells.GetConnectivity().GetBuffer());

  const cont::Invoker invoke;
  ArrayHandle<UInt64> words;
  const bool hasLanes = !cont::IsCudaTwin && threads <= MostLanes;
  words.AllocateAndFill(hasLanes ? threads * pointCount : pointCount, 0);
  if (hasLanes) {
    invoke(ToggleFacets<false>{{}, threads, cellCount, pointCount}, cont::ArrayHandleIndex(threads), parts,
           narrowIds, words);
  } else {
    const Id runs = cont::IsCudaTwin ? cellCount : 8 * threads;
    invoke(ToggleFacets<true>{{}, runs, cellCount, pointCount}, cont::ArrayHandleIndex(runs), parts,
           narrowIds, words);
  }
  ArrayHandle<UInt8> marks;
  invoke(JoinLanes{{}, pointCount}, cont::ArrayHandleIndex(pointCount), words, marks);
  return marks;
}

}  // namespace vizlet::cut::skin
