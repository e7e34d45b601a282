// The point or cell is found by its place at one time. At every other step it is the same one, wherever it
// has moved, as long as the cells or the global ids tell which that is; otherwise it is the nearest to the
// place.
#include "Select.h"

namespace vizlet::selection {
namespace {

using Association = cont::Field::Association;

/// Empty if the mesh has none.
cont::ArrayHandle<Int64> ReadGlobalIds(const cont::DataSet& mesh, Association on) {
  for (const cont::Field& field : mesh.GetFields()) {
    if (field.GetAssociation() == on && field.HasRole(cont::FieldRole::GlobalIds) &&
        IsNumeric(field.GetComponentType()) && field.GetNumberOfComponents() == 1)
      return field.GetData().ConvertTo(cont::ScalarType::Int64).GetComponents<Int64>();
  }
  return {};
}

bool HaveSameCells(const cont::DataSet& a, const cont::DataSet& b) {
  if (a.GetNumberOfPoints() != b.GetNumberOfPoints() || a.GetNumberOfCells() != b.GetNumberOfCells())
    return false;
  const cont::UnknownCellSet& first = a.GetCellSet();
  const cont::UnknownCellSet& second = b.GetCellSet();
  if (first.GetKind() == cont::CellSetKind::Structured && second.GetKind() == cont::CellSetKind::Structured)
    return first.GetExtent().PointDimensions == second.GetExtent().PointDimensions;
  return first.IsCopyOf(second) ||
         cont::HaveSameValues(first.GetConnectivity().Widen(), second.GetConnectivity().Widen());
}

/// The number in `now` of a point or cell of `then`, if anything tells it.
std::optional<Id> FindAgain(const cont::DataSet& then, Id index, const cont::DataSet& now, Association on) {
  const cont::ArrayHandle<Int64> before = ReadGlobalIds(then, on);
  const cont::ArrayHandle<Int64> after = ReadGlobalIds(now, on);
  const std::span<const Int64> ids = after.ReadSpan();
  if (before.GetNumberOfValues() == 0 || ids.empty())
    return HaveSameCells(then, now) ? std::optional(index) : std::nullopt;
  const Int64 id = before.ReadSpan().data()[index];
  if (index < std::ssize(ids) && ids.data()[index] == id && HaveSameCells(then, now)) return index;
  if (std::ranges::count(ids, id) != 1) return {};
  return std::ranges::find(ids, id) - ids.begin();
}

std::optional<Spot> FindSpot(std::vector<cont::DataSet> blocks, const Vec3f_64& place, Association on,
                             const plugin::Arguments& arguments) {
  for (Id block = 0; cont::DataSet & mesh : blocks) {
    if (arguments.IsGiven("block") && block++ != arguments.GetInteger("block")) mesh = {};
  }
  const std::vector<Spot> spots =
      on == Association::Points ? FindNearestPoints(blocks, place) : FindNearestCells(blocks, {place});
  if (spots.empty()) return {};
  if (!arguments.IsGiven("id")) return spots.front();
  const Id id = arguments.GetInteger("id");
  if (const auto same = std::ranges::find(spots, id, &Spot::Index); same != spots.end()) return *same;
  const cont::DataSet& mesh = blocks[spots[0].Block];
  if (on == Association::Points || id >= mesh.GetNumberOfCells()) return spots.front();
  const cont::DataSet cell = cont::ExtractCells(mesh, cont::make_ArrayHandle({id})).Data;
  const Bounds box = cell.GetCoordinateSystem().GetBounds();
  // The place that stands for a warped or hollow cell may lie a little outside it.
  const Float64 margin = 0.1 * Max(box.X.Length(), Max(box.Y.Length(), box.Z.Length()));
  const std::vector<Spot> own = FindNearestCells({cell}, {place});
  return !own.empty() && own[0].Distance <= spots[0].Distance + margin ? Spot{spots[0].Block, id}
                                                                       : spots.front();
}

/// One point at the spot, with its values.
cont::DataSet ReadSpot(const cont::DataSet& mesh, Id index, Association on) {
  std::vector<Id> corners{index};
  if (on == Association::Cells) {
    corners.resize(static_cast<std::size_t>(mesh.GetCellSet().GetNumberOfPointsInCell(index)));
    mesh.GetCellSet().GetCellPointIds(index, corners.data());
  }
  const auto points = mesh.GetCoordinateSystem().GetPoints();
  Vec3f_64 sum(0);
  for (const Id corner : corners) sum += points.ReadPortal().Get(corner);
  cont::DataSet row(
      cont::CellSetExplicit<>(),
      cont::CoordinateSystem("points", cont::make_ArrayHandle({sum / static_cast<Float64>(corners.size())})));
  for (const cont::Field& field : mesh.GetFields()) {
    if (field.GetAssociation() == on && field.GetName() != cont::GhostFieldName)
      row.AddField(field.WithData(cont::Gather(field.GetData(), cont::make_ArrayHandle({index})),
                                  Association::Points));
  }
  return row;
}

/// A mesh with values only on its cells, as a finite volume solver gives, with those averaged at its points.
/// Any other is returned as it is.
cont::DataSet WithPointValues(const cont::DataSet& mesh, const plugin::Arguments& arguments) {
  const auto hasValues = [](const cont::Field& field) {
    return plugin::FieldFit{}.Accepts(field) && !field.HoldsLabels() &&
           field.GetName() != cont::GhostFieldName;
  };
  cont::DataSet filled = mesh;
  if (std::ranges::any_of(mesh.GetFields(),
                          [&](const cont::Field& field) { return field.IsPointField() && hasValues(field); }))
    return filled;
  for (const cont::Field& field : mesh.GetFields()) {
    if (hasValues(field)) filled.AddField(arguments.MoveToPoints(field, mesh));
  }
  return filled;
}

cont::DataSet MakeHistoryTable(const std::vector<Float64>& times, const std::vector<cont::DataSet>& rows) {
  cont::DataSet table;
  cont::AddColumn(table, "time", times);
  for (IdComponent axis = 0; const char* name : {"x", "y", "z"}) {
    cont::AddColumn(table, name, rows, [axis](const cont::DataSet& row) {
      return row.GetCoordinateSystem().GetPoints().ReadPortal().Get(0)[axis];
    });
    ++axis;
  }
  if (rows.empty()) return table;
  const cont::DataSet joined = cont::Append(rows, {.FillsMissing = true});
  for (const cont::Field& field : joined.GetFields())
    cont::AddFieldKeepingOthers(table, field.WithData(field.GetData(), Association::WholeDataSet));
  return table;
}

cont::DataTree History(const cont::TimeSeries& input, const plugin::Arguments& arguments) {
  const Association on = arguments.GetText("on") == "cells" ? Association::Cells : Association::Points;
  const std::size_t start =
      arguments.IsGiven("time") ? pipeline::FindTimeStep(input.Times, arguments.GetNumber("time")) : 0;
  const auto read = [&](std::size_t step) {
    cont::DataTree tree = input.Read(step);
    if (tree.GetNumberOfPoints() > 0) return tree;
    return tree.MapLeaves([](const cont::DataSet& table) {
      return table.IsTable() ? cont::MakePointCloud(table).value_or(table) : table;
    });
  };
  const cont::DataTree first = read(start);
  const std::vector<cont::DataSet> then = first.GetLeaves();
  if (arguments.IsGiven("block") && arguments.GetInteger("block") >= std::ssize(then))
    throw cont::ErrorUsage("block=" + std::to_string(arguments.GetInteger("block")) + ": the input has " +
                           std::to_string(then.size()) + ", numbered from 0");
  const Bounds box = first.GetBounds();
  const Vec3f_64 place = arguments.IsGiven("point") ? arguments.GetVector("point")
                         : box.IsNonEmpty()         ? box.Center()
                                                    : Vec3f_64(0);
  const std::optional<Spot> chosen = FindSpot(then, place, on, arguments);

  std::vector<Float64> times;
  std::vector<cont::DataSet> rows;
  for (std::size_t step = 0; step < input.GetNumberOfSteps(); ++step) {
    const std::vector<cont::DataSet> now = read(step).GetLeaves();
    if (comm::GetRank() != 0) continue;
    const std::optional<Id> same = chosen && chosen->Block < now.size()
                                       ? FindAgain(then[chosen->Block], chosen->Index, now[chosen->Block], on)
                                       : std::nullopt;
    const std::optional<Spot> spot =
        chosen && same ? Spot{chosen->Block, *same} : FindSpot(now, place, on, arguments);
    if (!same) {
      arguments.Note(
          spot
              ? "the mesh is not the same at all steps, so some rows are of what is then nearest to the place"
              : "steps without " + arguments.GetText("on") + " have no row");
    }
    if (!spot) continue;
    times.push_back(input.Times.empty() ? 0 : input.Times[step]);
    const cont::DataSet& mesh = now[spot->Block];
    rows.push_back(
        ReadSpot(on == Association::Points ? WithPointValues(mesh, arguments) : mesh, spot->Index, on));
  }
  return comm::GetRank() == 0 ? MakeHistoryTable(times, rows) : cont::DataSet();
}

}  // namespace

plugin::Filter HistoryFilter() {
  using enum plugin::ParameterKind;
  const Range notNegative(0, Infinity64());
  return {
      .Name = "history",
      .Summary =
          "A table with a row for each time step: the place and the values of one point or cell, which it "
          "follows as the mesh moves.",
      .Parameters = {{"point", Vector,
                      "The nearest to this place is followed; by default the middle of the data."},
                     plugin::ChoiceParameter("on", {"points", "cells"}, "What is followed."),
                     {"time", Number, "The time at which it is at that place; by default the first."},
                     {"block", Integer, "The only block to look in, by its number from 0.", "", notNegative},
                     {"id", Integer, "Of several at the place, the one with this number.", "", notNegative}},
      .RunOverTime = History,
      .NeedsMesh = true,
      .Keywords = {"plot selection over time", "plot data over time", "time series", "monitor"}};
}

}  // namespace vizlet::selection
