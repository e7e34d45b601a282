#include "contour/CutCells.h"

#include "common/Cells.h"

namespace vizlet::cut {
namespace {

/// Cells look their points up at random, which takes a third of the instructions in bytes as in bits.
struct Unpack : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn words, FieldOut flags);

  VIZLET_EXEC void operator()(UInt64 word, Vec<UInt64, 8>& flags) const {
    for (IdComponent byte = 0; byte < 8; ++byte) {
      // Byte `i` keeps bit `i` of a copy of these eight, and the addition carries that to its top.
      const UInt64 apart = (word >> 8 * byte & 0xff) * 0x0101010101010101 & 0x8040201008040201;
      flags[byte] = (apart + 0x7f7f7f7f7f7f7f7f) >> 7 & 0x0101010101010101;
    }
  }
};

struct CrossEdge : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn edges, WholeArrayIn values, WholeArrayIn coordinates, FieldOut points,
                                WholeArrayOut sources);
  using ExecutionSignature = _4(InputIndex, WholeArray<_1>, _2, _3, _5);

  Float64 Level;

  VIZLET_EXEC Vec3f_64 operator()(Id index, const auto& edges, const auto& values, const auto& coordinates,
                                  const auto& sources) const {
    const cont::EdgeKey later = LookAhead(edges, index, 24);
    PrefetchPoints(Id2(later.From, later.To), values, coordinates);
    const cont::EdgeKey edge = edges.Get(index);
    const Float64 weight = CrossingWeight(values.Get(edge.From), values.Get(edge.To), Level);
    if (sources.GetNumberOfValues() > 0) sources.Set(index, {edge.From, edge.To, weight});
    return Between(coordinates.Get(edge.From), coordinates.Get(edge.To), weight);
  }
};

template <IdComponent Size>
struct ListCollapsed : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn primitives, EmitOut collapsed);

  VIZLET_EXEC void operator()(const Vec<Int32, Size>& points, auto& collapsed) const {
    if (points[0] == points[1] ||
        (Size == 3 && (points[Size - 1] == points[0] || points[Size - 1] == points[1])))
      collapsed(true);
  }
};

template <IdComponent Size>
bool HasCollapsed(const Primitives& primitives) {
  cont::ArrayHandle<bool> collapsed;
  cont::Invoker{}(
      ListCollapsed<Size>{},
      cont::make_ArrayHandleOver<Vec<Int32, Size>>(primitives.Connectivity.GetStorage().GetBuffer()),
      collapsed);
  return collapsed.GetNumberOfValues() > 0;
}

}  // namespace

LevelSet CutCells(const Job& job) {
  cont::ArrayHandle<Vec<UInt64, 8>> unpacked;
  cont::Invoker{}(Unpack{}, job.Sides.Words, unpacked);
  const auto isAbove = cont::make_ArrayHandleOver<bool>(unpacked.GetStorage().GetBuffer());
  std::array soups{CutCurves(job, isAbove), CutFaces(job, isAbove), CutSolids(job, isAbove)};
  for (std::size_t dimension = 0; const Soup& more : CutParts(job, isAbove)) {
    Soup& soup = soups[dimension++];
    soup = {cont::Concatenate<cont::EdgeKey>({soup.Keys, more.Keys}),
            cont::Concatenate<Id>({soup.Sources, more.Sources})};
  }
  const Id3 counts(soups[0].Keys.GetNumberOfValues(), soups[1].Keys.GetNumberOfValues(),
                   soups[2].Keys.GetNumberOfValues());
  const cont::MergedEdges merged =
      cont::MergeEdges(cont::Concatenate<cont::EdgeKey>({soups[0].Keys, soups[1].Keys, soups[2].Keys}),
                       job.Mesh.GetNumberOfPoints());

  const cont::CoordinateSystem& coordinates = job.Mesh.GetCoordinateSystem();
  LevelSet set{.Points = {coordinates.GetComponentType(), 3},
               .PointSources = {},
               .Cells = {},
               .Level = job.Sides.Level};
  if (job.KeepsPointSources) set.PointSources.Allocate(merged.Edges.GetNumberOfValues());
  cont::Invoker{}(CrossEdge{{}, set.Level}, merged.Edges, job.Values, coordinates.GetPoints(),
                  set.Points.ResetTypes<TypeListFieldVec3>(), set.PointSources);

  Id first = 0;
  for (std::size_t dimension = 0; dimension < soups.size(); ++dimension) {
    const Id count = counts[static_cast<Id>(dimension)];
    const bool isAll = count == merged.Indices.GetNumberOfValues();
    set.Cells[dimension] = {
        isAll ? merged.Indices
              : cont::StoreOnDevice(cont::make_ArrayHandleView(merged.Indices, first, count)),
        soups[dimension].Sources};
    first += count;
  }
  set.HasCollapsed = HasCollapsed<2>(set.Cells[1]) || HasCollapsed<3>(set.Cells[2]);
  return set;
}

}  // namespace vizlet::cut
