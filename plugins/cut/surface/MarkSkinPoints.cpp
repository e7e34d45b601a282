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
  bool isCollapsed = false;
  Vec<UInt64, Sides> uprights;
  UInt64 bottom = 1;
  UInt64 top = 1;
  for (IdComponent i = 0; i < Sides; ++i) {
    const IdComponent next = (i + 1) % Sides;
    isCollapsed |= (ids[i] == ids[next]) | (ids[i + Sides] == ids[next + Sides]) | (ids[i] == ids[i + Sides]);
    uprights[i] = Scramble(ids[i]) * Scramble(ids[i + Sides]);
    bottom *= Scramble(ids[i]);
    top *= Scramble(ids[i + Sides]);
  }
  if (isCollapsed) return false;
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
  bool isCollapsed = false;
  Vec<UInt64, 4> sides;
  UInt64 bottom = 1;
  for (IdComponent i = 0; i < 4; ++i) {
    isCollapsed |= (base[i] == base[(i + 1) % 4]) | (base[i] == apex);
    sides[i] = Scramble(base[i]) * Scramble(base[(i + 1) % 4]) * Scramble(apex);
    bottom *= Scramble(base[i]);
  }
  if (isCollapsed) return false;
  for (IdComponent i = 0; i < 4; ++i) words.Toggle(base[i], bottom ^ sides[i] ^ sides[(i + 3) % 4]);
  words.Toggle(apex, sides[0] ^ sides[1] ^ sides[2] ^ sides[3]);
  return true;
}

/// The common shapes are written out, which is several times faster than walking their facets.
VIZLET_EXEC void ToggleCell(const auto& words, const exec::CellParts& parts,
                            const exec::CellParts::Cell& cell) {
  const exec::PointList& points = cell.Points;
  if (points.First + Lookahead + 4 <= points.Ids.GetNumberOfValues()) {
    for (IdComponent i = 0; i < 4; ++i) words.Expect(points.Ids.Get(points.First + Lookahead + i));
  }
  const auto prism = [&](auto... order) {
    return TogglePrism(words, Vec<Id, sizeof...(order)>(points[order]...));
  };
  if (cell.Shape == CELL_SHAPE_TETRA)
    return ToggleTetrahedron(words, points[0], points[1], points[2], points[3]);
  if (cell.Shape == CELL_SHAPE_HEXAHEDRON && prism(0, 1, 2, 3, 4, 5, 6, 7)) return;
  if (cell.Shape == CELL_SHAPE_VOXEL && prism(0, 1, 3, 2, 4, 5, 7, 6)) return;
  if (cell.Shape == CELL_SHAPE_WEDGE && prism(0, 1, 2, 3, 4, 5)) return;
  if (cell.Shape == CELL_SHAPE_PYRAMID &&
      TogglePyramid(words, {points[0], points[1], points[2], points[3]}, points[4]))
    return;
  if (cell.GetDimension() < 3) return;
  for (IdComponent index = 0, count = parts.GetNumberOfFacets(cell); index < count; ++index) {
    const exec::PointList facet = parts.GetFacet(cell, index);
    const UInt64 fingerprint = Fingerprint(facet);
    ForEachCorner(facet, [&](Id point) { words.Toggle(point, fingerprint); });
  }
}

/// Each run takes an equal share of the cells. `tetrahedra` is the connectivity if it has nothing else, or
/// empty.
template <bool IsShared>
struct ToggleFacets : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn runs, ExecObject parts, WholeArrayIn tetrahedra,
                                WholeArrayInOut words);

  Id Runs;
  Id Cells;
  Id Points;

  VIZLET_EXEC void operator()(Id run, const exec::CellParts& parts, const auto& tetrahedra,
                              const auto& allWords) const {
    const Words<IsShared> words{allWords.GetArray() + (IsShared ? 0 : run * Points)};
    const Id begin = Runs == Cells ? run : Cells * run / Runs;
    const Id end = Runs == Cells ? run + 1 : Cells * (run + 1) / Runs;
    if (tetrahedra.GetNumberOfValues() > 0) {
      const Int32* ids = tetrahedra.GetArray();
      for (Id at = 4 * begin; at < 4 * end; at += 4) {
        for (IdComponent i = 0; i < 4 && at + Lookahead < 4 * end; ++i) words.Expect(ids[at + Lookahead + i]);
        ToggleTetrahedron(words, ids[at], ids[at + 1], ids[at + 2], ids[at + 3]);
      }
      return;
    }
    for (Id cell = begin; cell < end; ++cell) {
      if (parts.IsVisible(cell)) ToggleCell(words, parts, parts.GetCell(cell));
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
  ArrayHandle<Int32> tetrahedra;
  if (cells.IsType<cont::CellSetTetrahedra>() && !parts.HidesCells())
    tetrahedra = cont::make_ArrayHandleOver<Int32>(cells.GetConnectivity().GetBuffer());

  const cont::Invoker invoke;
  ArrayHandle<UInt64> words;
  const bool hasLanes = !cont::IsCudaTwin && threads <= MostLanes;
  words.AllocateAndFill(hasLanes ? threads * pointCount : pointCount, 0);
  if (hasLanes) {
    invoke(ToggleFacets<false>{{}, threads, cellCount, pointCount}, cont::ArrayHandleIndex(threads), parts,
           tetrahedra, words);
  } else {
    const Id runs = cont::IsCudaTwin ? cellCount : 8 * threads;
    invoke(ToggleFacets<true>{{}, runs, cellCount, pointCount}, cont::ArrayHandleIndex(runs), parts,
           tetrahedra, words);
  }
  ArrayHandle<UInt8> marks;
  invoke(JoinLanes{{}, pointCount}, cont::ArrayHandleIndex(pointCount), words, marks);
  return marks;
}

}  // namespace vizlet::cut::skin
