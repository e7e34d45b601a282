#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/data/PointLocator.h>
#include <vizlet/plugin/Plugin.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

namespace vizlet::neighbours {
namespace {

constexpr IdComponent MostNeighbours = 256;

/// Fills a row of `Count` for each point; what is not found stays -1.
struct FindNearest : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn points, ExecObject locator, WholeArrayOut rows, WholeArrayOut counts);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4);

  IdComponent Count;

  VIZLET_EXEC void operator()(Id own, const Vec3f_64& point, const auto& locator, const auto& rows,
                              const auto& counts) const {
    Id nearest[MostNeighbours + 1];
    Float64 distances[MostNeighbours + 1];
    locator.FindNearestNeighbors(point, Count + 1, nearest, distances);
    Id found = 0;
    for (IdComponent rank = 0; rank <= Count && found < Count; ++rank) {
      if (nearest[rank] >= 0 && nearest[rank] != own) rows.Set(own * Count + found++, nearest[rank]);
    }
    counts.Set(own, found);
  }
};

struct KeepFound : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn rows, EmitOut indices);

  VIZLET_EXEC void operator()(Id index, auto& indices) const {
    if (index >= 0) indices(index);
  }
};

plugin::TagValue Build(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const auto count = static_cast<IdComponent>(arguments.GetInteger("k"));
  cont::PointLocatorSparseGrid locator;
  locator.SetCoordinates(input.GetCoordinateSystem());
  cont::ArrayHandle<Id> rows;
  cont::ArrayHandle<Id> offsets;
  rows.AllocateAndFill(input.GetNumberOfPoints() * count, -1);
  offsets.AllocateAndFill(input.GetNumberOfPoints() + 1, 0);
  cont::Invoker{}(FindNearest{{}, count}, input.GetCoordinateSystem().GetPoints(), locator, rows, offsets);
  if (cont::CountsToOffsets(offsets.WriteSpan()) == rows.GetNumberOfValues())
    return plugin::TagValue::OfLists(offsets, rows);
  cont::ArrayHandle<Id> indices;
  cont::Invoker{}(KeepFound{}, rows, indices);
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
