// Layer by layer, each rank names the points that it has just gained to the ranks in whose boxes they lie,
// and gets the cells that use them. Where the mesh is discontinuous, points are named by their places.
#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/detail/Overlaps.h>
#include <vizlet/pipeline/ranks/Ghosts.h>
#include <vizlet/pipeline/ranks/Numbering.h>

namespace vizlet::pipeline::detail {
namespace {

using cont::DataSet;

/// Some cells, and their values in each point and cell field, which are still in the share's arrays.
using Layer = std::pair<DataSet, std::vector<comm::PickedValues>>;

Layer PickLayer(const DataSet& share, const Ids& cells) {
  const cont::Subset subset = cont::ExtractCells({share.GetCellSet(), share.GetCoordinateSystem()}, cells);
  Layer layer{subset.Data, {}};
  for (const cont::Field& field : share.GetFields()) {
    if (IsOnMesh(field))
      layer.second.push_back({field.GetData(), field.IsPointField() ? subset.PointSources : cells});
  }
  return layer;
}

/// Answers the other ranks, and never sends one of them a cell twice.
class LayerServer {
public:
  LayerServer(const DataSet& share, bool byPlace)
      : share_(share), byPlace_(byPlace), cells_(share.GetCellSet()), ids_(GetIds(share, PointIdName)) {}

  std::map<int, Layer> Answer(const std::map<int, cont::UnknownArrayHandle>& asked) {
    std::map<int, std::vector<Id>> points;
    std::vector<int> asker(ids_.GetNumberOfValues(), -1);
    for (const auto& [rank, named] : asked) {
      points[rank] = byPlace_ ? FindAt(named.AsArrayHandle<cont::ArrayHandle<Vec3f_64>>())
                              : FindNumbered(named.GetComponents<Id>());
      for (const Id point : points[rank]) asker[point] = rank;
    }
    const Ids near = ListIf(share_.GetNumberOfCells(), [&](Id cell) {
      return cells_.AnyOf(cell, [&](Id point) { return asker[point] >= 0; });
    });

    std::map<int, Layer> layers;
    for (const auto& entry : points) {
      const int rank = entry.first;
      for (const Id point : entry.second) asker[point] = rank;
      std::vector<Id>& sent = sent_[rank];
      std::vector<Id> picked;
      std::ranges::copy_if(near.ReadSpan(), std::back_inserter(picked), [&](Id cell) {
        return cells_.AnyOf(cell, [&](Id point) { return asker[point] == rank; }) &&
               !std::ranges::binary_search(sent, cell);
      });
      if (picked.empty()) continue;
      const auto added = sent.insert(sent.end(), picked.begin(), picked.end());
      std::inplace_merge(sent.begin(), added, sent.end());
      layers[rank] = PickLayer(share_, cont::make_ArrayHandleMove(std::move(picked)));
    }
    return layers;
  }

private:
  std::vector<Id> FindNumbered(const Ids& named) const {
    std::vector<Id> points;
    const std::span<const Id> ids = ids_.ReadSpan();
    for (const Id id : named.ReadSpan()) {
      const auto found = std::ranges::lower_bound(ids, id);
      if (found != ids.end() && *found == id) points.push_back(found - ids.begin());
    }
    return points;
  }

  std::vector<Id> FindAt(const cont::ArrayHandle<Vec3f_64>& named) const {
    std::vector<Vec3f_64> places(named.ReadSpan().begin(), named.ReadSpan().end());
    Bounds box;
    for (const Vec3f_64& place : places) box.Include(place);
    const Ids near = ListInBoxes(share_.GetCoordinateSystem(), {cont::detail::Widened(box)})[0];
    const auto own = cont::Snapshot(cont::GatherPoints(share_.GetCoordinateSystem(), near).GetPoints());
    places.insert(places.end(), own.ReadSpan().begin(), own.ReadSpan().end());
    const Ids firsts = cont::FindCoincident(places);
    std::vector<Id> points;
    for (const Id* first = firsts.GetReadPointer() + named.GetNumberOfValues();
         const Id point : near.ReadSpan()) {
      if (*first++ < named.GetNumberOfValues()) points.push_back(point);
    }
    return points;
  }

  const DataSet& share_;
  bool byPlace_;
  CellPoints cells_;
  Ids ids_;
  std::map<int, std::vector<Id>> sent_;
};

}  // namespace

std::vector<DataSet> FetchLayers(const DataSet& share, IdComponent layers) {
  const bool byPlace =
      comm::AllReduce(cont::IsDiscontinuous(share) || share.GetNumberOfCells() < 2, std::logical_and());
  std::vector<Bounds> boxes = GetOthersBoxes(share);
  if (byPlace) std::ranges::transform(boxes, boxes.begin(), cont::detail::Widened);
  LayerServer server(share, byPlace);
  std::vector<DataSet> parts;
  std::vector<DataSet> newest{share};
  for (IdComponent layer = 0; layer < layers; ++layer) {
    if (layer > 1 && comm::AllReduce(newest.empty(), std::logical_and())) break;
    std::map<int, cont::UnknownArrayHandle> asking;
    if (!newest.empty()) {
      const DataSet gained = cont::Append(newest);
      for (const auto& [rank, points] : ListInBoxes(gained.GetCoordinateSystem(), boxes)) {
        if (byPlace) {
          asking[rank] = cont::Snapshot(cont::GatherPoints(gained.GetCoordinateSystem(), points).GetPoints());
        } else {
          asking[rank] = GatherIds(GetIds(gained, PointIdName), points);
        }
      }
    }
    newest.clear();
    for (const auto& sent : comm::Exchange(server.Answer(comm::Exchange(asking)))) {
      auto values = sent.second.second.begin();
      newest.push_back(
          WithChangedFields(sent.second.first, share, [&](const cont::Field&) { return *values++; }));
    }
    parts.insert(parts.end(), newest.begin(), newest.end());
  }
  return parts;
}

}  // namespace vizlet::pipeline::detail
