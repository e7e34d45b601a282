#include <vizlet/cont/array/Algorithm.h>
#include <vizlet/cont/array/ConvertNumComponentsToOffsets.h>
#include <vizlet/cont/data/PointLocator.h>
#include <vizlet/plugin/Plugin.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::neighbours {
namespace {

constexpr IdComponent MostNeighbours = 256;

/// Fills a row of `Count` for each point; what is not found stays -1.
struct FindNearest : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, ExecObject locator, WholeArrayOut rows, FieldOut count);
  using ExecutionSignature = _4(InputIndex, _1, _2, _3);

  IdComponent Count;

  VIZLET_EXEC IdComponent operator()(Id own, const Vec3f_64& point, const auto& locator,
                                     const auto& rows) const {
    Id nearest[MostNeighbours + 1];
    Float64 distances[MostNeighbours + 1];
    locator.FindNearestNeighbors(point, Count + 1, nearest, distances);
    IdComponent found = 0;
    for (IdComponent rank = 0; rank <= Count && found < Count; ++rank) {
      if (nearest[rank] >= 0 && nearest[rank] != own) rows.Set(own * Count + found++, nearest[rank]);
    }
    return found;
  }
};

plugin::TagValue Build(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const auto count = static_cast<IdComponent>(arguments.GetInteger("k"));
  cont::PointLocatorSparseGrid locator;
  locator.SetCoordinates(input.GetCoordinateSystem());
  cont::ArrayHandle<Id> rows;
  cont::ArrayHandle<IdComponent> counts;
  rows.AllocateAndFill(input.GetNumberOfPoints() * count, -1);
  cont::Invoker{}(FindNearest{{}, count}, input.GetCoordinateSystem().GetPoints(), locator, rows, counts);
  Id total = 0;
  const cont::ArrayHandle<Id> offsets = cont::ConvertNumComponentsToOffsets(counts, total);
  if (total == rows.GetNumberOfValues()) return plugin::TagValue::OfLists(offsets, rows);
  cont::ArrayHandle<Id> indices;
  cont::Algorithm::CopyIf(rows, rows, indices, [](Id index) { return index >= 0; });
  return plugin::TagValue::OfLists(offsets, indices);
}

}  // namespace
}  // namespace vizlet::neighbours

VIZLET_PLUGIN(plugin) {
  using namespace vizlet;
  plugin.AddTag({.Name = "k-nearest",
                 .Version = 1,
                 .Summary = "For each point, the ids of the k nearest other points, nearest first.",
                 .Layout = plugin::TagLayout::Lists,
                 .Parameters = {plugin::IntegerParameter("k", 12, "How many neighbours each point has.",
                                                         {1, neighbours::MostNeighbours})},
                 .Build = neighbours::Build});
}
