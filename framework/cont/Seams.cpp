#include <vizlet/cont/Seams.h>

#include <algorithm>
#include <bit>

#include <vizlet/cont/algorithm/RadixSort.h>

namespace vizlet::cont {
namespace {

UInt64 HashPlace(const Vec3f_64& place) {
  UInt64 hash = 0;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    // Adding 0 gives -0 the bits of 0.
    hash = (hash ^ std::bit_cast<UInt64>(place[axis] + 0.0)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 31;
  }
  return hash;
}

/// For each point, the one that stands in for it.
ArrayHandle<Id> FindStandIns(const DataSet& mesh) {
  std::vector<Id> pieceEnds{0};
  for (const Piece& piece : mesh.GetPieces()) pieceEnds.push_back(pieceEnds.back() + piece.Points);
  const auto coordinates = mesh.GetCoordinateSystem().GetPoints();
  const auto points = coordinates.ReadPortal();
  const Id count = points.GetNumberOfValues();

  const auto hashes = AllocateArrayHandle<UInt64>(count);
  UInt64* const hash = hashes.WriteSpan().data();
  ForEachRange(count, [&](Id begin, Id end) {
    for (Id point = begin; point < end; ++point) hash[point] = HashPlace(points.Get(point));
  });
  // The sort is stable, so points of one hash are in rising order.
  const ArrayHandle<Id> sorted =
      detail::RadixSortedOrder(DeviceAdapterTagAny{}, ScalarType::UInt64, 1, hash, count);
  const Id* const order = sorted.ReadSpan().data();

  auto standIns = AllocateArrayHandle<Id>(count);
  ForEachRange(count, [&, standIn = standIns.WriteSpan().data()](Id begin, Id end) {
    for (Id first = begin; first < end; ++first) {
      const Id leader = order[first];
      if (first > 0 && hash[order[first - 1]] == hash[leader]) continue;
      Id last = first;
      while (last + 1 < count && hash[order[last + 1]] == hash[leader]) ++last;
      // Points that coincide inside one piece are meant to: they make a crack or a baffle.
      const bool isSeam =
          std::ranges::upper_bound(pieceEnds, leader) != std::ranges::upper_bound(pieceEnds, order[last]);
      for (Id i = first; i <= last; ++i)
        standIn[order[i]] = isSeam && points.Get(order[i]) == points.Get(leader) ? leader : order[i];
    }
  });
  return standIns;
}

ArrayHandleIndices Replace(const ArrayHandleIndices& ids, const ArrayHandle<Id>& standIns) {
  return ids.CastAndCall([&]<typename Index>(const ArrayHandle<Index>& from) {
    const auto to = AllocateArrayHandle<Index>(from.GetNumberOfValues());
    ForEachRange(from.GetNumberOfValues(), [old = from.ReadSpan().data(), replaced = to.WriteSpan().data(),
                                            standIn = standIns.ReadSpan().data()](Id begin, Id end) {
      for (Id i = begin; i < end; ++i) replaced[i] = static_cast<Index>(standIn[old[i]]);
    });
    return ArrayHandleIndices(to);
  });
}

}  // namespace

DataSet CloseSeams(const DataSet& mesh) {
  const UnknownCellSet& cells = mesh.GetCellSet();
  if (mesh.GetPieces().size() < 2 || cells.GetNumberOfCells() == 0 ||
      cells.GetKind() == CellSetKind::Structured)
    return mesh;
  const ArrayHandle<Id> standIns = FindStandIns(mesh);
  const ArrayHandleIndices connectivity = Replace(cells.GetConnectivity(), standIns);
  DataSet closed = mesh;
  closed.SetPieces({});
  if (cells.GetKind() == CellSetKind::SingleType) {
    CellSetSingleType<> joined;
    joined.Fill(cells.GetNumberOfPoints(), cells.GetCellShape(0), cells.GetNumberOfPointsInCell(0),
                connectivity);
    closed.SetCellSet(joined);
  } else {
    PolyhedronFaces faces = cells.GetPolyhedronFaces();
    faces.Connectivity = Replace(faces.Connectivity, standIns);
    CellSetExplicit<> joined;
    joined.Fill(cells.GetNumberOfPoints(), cells.GetShapes(), connectivity, cells.GetOffsets(), faces);
    closed.SetCellSet(joined);
  }
  return closed;
}

}  // namespace vizlet::cont
