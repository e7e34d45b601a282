#include <vizlet/cont/CellSetPermutation.h>

#include <vizlet/cont/algorithm/Passes.h>

namespace vizlet::cont {

namespace {

/// Some lists out of many: their new offsets, and where each of their entries was.
struct PickedLists {
  ArrayHandle<Id> Offsets;
  ArrayHandle<Id> Entries;

  PickedLists(const ArrayHandleIndices& allOffsets, const ArrayHandle<Id>& picked) {
    const Id count = picked.GetNumberOfValues();
    const Id* list = picked.ReadSpan().data();
    const auto from = allOffsets.ReadPortal();
    detail::Generate(DeviceAdapterTagAny{}, count + 1, Offsets,
                     [&](Id i) { return i < count ? from.Get(list[i] + 1) - from.Get(list[i]) : 0; });
    Entries.Allocate(CountsToOffsets(Offsets.WriteSpan()));
    ForEachRange(count,
                 [&, to = Offsets.ReadSpan().data(), entries = Entries.WriteSpan().data()](Id begin, Id end) {
                   for (Id i = begin; i < end; ++i) {
                     for (Id entry = to[i]; entry < to[i + 1]; ++entry)
                       entries[entry] = from.Get(list[i]) + entry - to[i];
                   }
                 });
  }
};

template <typename T, typename Tag>
ArrayHandle<T> PickValues(const ArrayHandle<T, Tag>& values, const ArrayHandle<Id>& picked) {
  ArrayHandle<T> result;
  detail::Generate(
      DeviceAdapterTagAny{}, picked.GetNumberOfValues(), result,
      [from = values.ReadPortal(), index = picked.ReadPortal()](Id i) { return from.Get(index.Get(i)); });
  return result;
}

}  // namespace

CellSetExplicit<> SelectCells(const CellSet& cells, const ArrayHandle<Id>& ids) {
  const Id cellCount = cells.GetNumberOfCells();
  for (const Id id : ids.ReadSpan()) {
    if (id < 0 || id >= cellCount)
      throw ErrorBadValue("cannot select cell " + std::to_string(id) + " among " + std::to_string(cellCount) +
                          " cells");
  }
  PolyhedronFaces faces;
  if (const PolyhedronFaces& all = cells.GetPolyhedronFaces(); !all.IsEmpty()) {
    const PickedLists ofCells(all.CellOffsets, ids);
    const PickedLists ofFaces(all.FaceOffsets, ofCells.Entries);
    faces = {{}, ofCells.Offsets, ofFaces.Offsets, PickValues(all.Connectivity, ofFaces.Entries)};
  }
  const PickedLists points(cells.GetOffsets(), ids);
  CellSetExplicit<> selected;
  selected.Fill(cells.GetNumberOfPoints(), PickValues(cells.GetShapes(), ids),
                PickValues(cells.GetConnectivity(), points.Entries), points.Offsets, faces);
  return selected;
}

}  // namespace vizlet::cont
