#include "Filters.h"
#include "common/Distance.h"
#include "select/Choose.h"

namespace vizlet::cut {
namespace {

using cont::ArrayHandle;

struct LeaveOutNegative : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn distances, FieldInOut places);

  VIZLET_EXEC void operator()(Float64 distance, UInt8& place) const {
    place = distance >= 0 ? place : UInt8{Outside};
  }
};

ArrayHandle<UInt8> PlaceInRegion(const cont::DataSet& mesh, const plugin::Arguments& arguments) {
  const cont::CoordinateSystem& points = mesh.GetCoordinateSystem();
  auto places = cont::AllocateArrayHandle<UInt8>(points.GetNumberOfPoints(), Inside);
  const auto keep = [&](const auto& shape) {
    cont::Invoker{}(LeaveOutNegative{}, Measure(shape, points), places);
  };
  if (arguments.GetText("by") == "sphere") {
    keep(arguments.GetSphere("sphere"));
  } else {
    std::ranges::for_each(GetSides(arguments.GetBox("box"), points), keep);
  }
  return cont::UnitePointBits(mesh.GetCellSet(), places);
}

ArrayHandle<UInt8> PlaceByIds(const cont::DataSet& input, const plugin::Arguments& arguments) {
  // Bare points stand for the vertices that they are given.
  const auto place =
      input.GetNumberOfCells() > 0 ? cont::Field::Association::Cells : cont::Field::Association::Points;
  const Id count = comm::CountWhole(input, place);
  const ArrayHandle<Id> globalIds = comm::GetGlobalIds(input, place);
  const std::span<const Id> ids = globalIds.ReadSpan();
  auto places = cont::AllocateArrayHandle<UInt8>(std::ssize(ids), Outside);
  for (const std::string& word : SplitList(arguments.GetText("ids"))) {
    const std::vector<std::string> ends = SplitList(word, '-');
    const std::optional<Id> first = ParseIndex(ends.front());
    const std::optional<Id> last = ParseIndex(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last) {
      throw cont::ErrorUsage("ids=" + arguments.GetText("ids") + ": \"" + word +
                             "\" is neither an id nor a rising range; write them like 0,7,10-19");
    }
    if (*last >= count && count > 0)
      arguments.Note("ids past a block's last cell, " + std::to_string(count - 1) + ", choose nothing");
    places.Fill(Inside, std::ranges::lower_bound(ids, *first) - ids.begin(),
                std::ranges::upper_bound(ids, *last) - ids.begin());
  }
  return places;
}

cont::DataSet ExtractCells(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const cont::DataSet mesh = cont::WithVertices(input);
  return Choose(
      mesh, arguments.GetText("by") == "ids" ? PlaceByIds(input, arguments) : PlaceInRegion(mesh, arguments),
      arguments);
}

}  // namespace

plugin::Filter ExtractCellsFilter() {
  using plugin::OnlyFor;
  return {
      .Name = "extract-cells",
      .Summary = "Keeps the whole cells that lie in a box or a sphere, or that have given ids.",
      .Parameters = {plugin::ChoiceParameter("by", {"box", "sphere", "ids"}, "What chooses the cells."),
                     OnlyFor("by", {"box"}, plugin::BoxParameter("box", "The box that the cells lie in.")),
                     OnlyFor("by", {"sphere"},
                             plugin::SphereParameter("sphere", "The sphere that the cells lie in.")),
                     OnlyFor("by", {"ids"},
                             plugin::TextParameter(
                                 "ids", "0", "Cells by their number in each block, from 0, like 0,7,10-19.")),
                     OnlyFor("by", {"box", "sphere"}, ModeParameter()), InvertParameter()},
      .Run = ExtractCells,
      .GhostLayers = 0,
      .Keywords = {"extract cells by region", "selection"}};
}

}  // namespace vizlet::cut
