// Finds the skin without matching faces. Each facet toggles its fingerprint into a word at each of its
// corners, so a shared facet undoes itself, and a word is left over exactly at the points of the skin; unless
// different fingerprints cancel, which has a chance of about 2^-60 at each.
#include <algorithm>

#include <vizlet/cont/ArrayHandleImplicit.h>

#include "surface/Skin.h"

namespace vizlet::cut::skin {
namespace {

/// Up to this many threads each have words of their own. More share one set, atomically, to bound the memory.
constexpr Id MostLanes = 4;

template <bool IsShared>
struct Words {
  UInt64* OfPoint;

  VIZLET_EXEC void Toggle(Id point, UInt64 bits) const {
    if constexpr (IsShared) {
      __atomic_fetch_xor(OfPoint + point, bits, __ATOMIC_RELAXED);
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

/// Does nothing, and returns false, if an edge has collapsed.
VIZLET_EXEC bool ToggleHexahedron(const auto& words, const exec::PointList& points) {
  Vec<Id, 8> ids;
  Vec<UInt64, 8> scrambled;
  for (IdComponent i = 0; i < 8; ++i) scrambled[i] = Scramble(ids[i] = points[i]);
  bool isCollapsed = false;
  Vec<UInt64, 4> sides;
  UInt64 bottom = 1;
  UInt64 top = 1;
  for (IdComponent i = 0; i < 4; ++i) {
    const IdComponent next = (i + 1) % 4;
    isCollapsed |= (ids[i] == ids[next]) | (ids[i + 4] == ids[next + 4]) | (ids[i] == ids[i + 4]);
    sides[i] = (scrambled[i] * scrambled[i + 4]) * (scrambled[next] * scrambled[next + 4]);
    bottom *= scrambled[i];
    top *= scrambled[i + 4];
  }
  if (isCollapsed) return false;
  for (IdComponent i = 0; i < 4; ++i) {
    words.Toggle(ids[i], bottom ^ sides[i] ^ sides[(i + 3) % 4]);
    words.Toggle(ids[i + 4], top ^ sides[i] ^ sides[(i + 3) % 4]);
  }
  return true;
}

VIZLET_EXEC void ToggleCell(const auto& words, const exec::CellParts& parts,
                            const exec::CellParts::Cell& cell) {
  const exec::PointList& points = cell.Points;
  if (cell.Shape == CELL_SHAPE_TETRA)
    return ToggleTetrahedron(words, points[0], points[1], points[2], points[3]);
  if (cell.GetDimension() < 3 || (cell.Shape == CELL_SHAPE_HEXAHEDRON && ToggleHexahedron(words, points)))
    return;
  for (IdComponent index = 0, count = parts.GetNumberOfFacets(cell); index < count; ++index) {
    const exec::PointList facet = parts.GetFacet(cell, index);
    const UInt64 fingerprint = Fingerprint(facet);
    ForEachCorner(facet, [&](Id point) { words.Toggle(point, fingerprint); });
  }
}

/// Each run takes an equal share of the cells. `tetrahedra` is the connectivity if it has nothing else, or
/// empty.
template <bool IsShared>
struct ToggleFacets : ScalarWorklet {
  using ControlSignature = void(FieldIn runs, ExecObject parts, WholeArrayIn tetrahedra,
                                WholeArrayInOut words);

  Id Runs;
  Id Cells;
  Id Points;

  VIZLET_EXEC void operator()(Id run, const exec::CellParts& parts, const auto& tetrahedra,
                              const auto& allWords) const {
    const Words<IsShared> words{allWords.GetArray() + (IsShared ? 0 : run * Points)};
    const Id begin = Cells * run / Runs;
    const Id end = Cells * (run + 1) / Runs;
    if (tetrahedra.GetNumberOfValues() > 0) {
      for (const Int32* ids = tetrahedra.GetArray() + 4 * begin; ids < tetrahedra.GetArray() + 4 * end;
           ids += 4)
        ToggleTetrahedron(words, ids[0], ids[1], ids[2], ids[3]);
      return;
    }
    for (Id cell = begin; cell < end; ++cell) {
      if (parts.IsVisible(cell)) ToggleCell(words, parts, parts.GetCell(cell));
    }
  }
};

struct JoinLanes : ScalarWorklet {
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
  words.AllocateAndFill(threads <= MostLanes ? threads * pointCount : pointCount, 0);
  if (threads <= MostLanes) {
    invoke(ToggleFacets<false>{{}, threads, cellCount, pointCount}, cont::ArrayHandleIndex(threads), parts,
           tetrahedra, words);
  } else {
    const Id runs = 8 * threads;
    invoke(ToggleFacets<true>{{}, runs, cellCount, pointCount}, cont::ArrayHandleIndex(runs), parts,
           tetrahedra, words);
  }
  ArrayHandle<UInt8> marks;
  invoke(JoinLanes{{}, pointCount}, cont::ArrayHandleIndex(pointCount), words, marks);
  return marks;
}

}  // namespace vizlet::cut::skin
