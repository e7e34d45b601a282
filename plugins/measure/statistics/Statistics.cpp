#include "Measure.h"
#include "Table.h"
#include "statistics/Summary.h"

namespace vizlet::measure {
namespace {

using Row = FieldSummary;

plugin::Parameter OptionalField() {
  return plugin::FieldParameter("field", AnyFieldOrColumn(true),
                                "A field or column. Without it, every numeric one.");
}

std::string WriteExactly(const Extreme& extreme) {
  if (extreme.Rest == 0 &&
      !(Abs(extreme.Value) >= 0x1p53 && extreme.Value >= -0x1p63 && extreme.Value < 0x1p64))
    return FormatNumber(extreme.Value);
  const UInt64 bits = extreme.GetRoundedBits() + static_cast<UInt64>(extreme.Rest);
  return extreme.Value < 0 ? std::to_string(static_cast<Int64>(bits)) : std::to_string(bits);
}

cont::DataTree TabulateStatistics(const std::vector<Row>& rows) {
  cont::DataSet table;
  AddColumn(table, "field", rows, &Row::Name);
  AddColumn(table, "component", rows, &Row::Component);
  AddColumn(table, "on", rows, [](const Row& row) { return GetPlaceName(row.Place); });
  AddColumn(table, "count", rows, [](const Row& row) { return row.Numbers.Count; });
  AddColumn(table, "not-finite", rows, [](const Row& row) { return row.Numbers.NotFinite; });
  AddColumn(table, "min", rows, [](const Row& row) { return row.Numbers.Least.Value; });
  AddColumn(table, "max", rows, [](const Row& row) { return row.Numbers.Greatest.Value; });
  AddColumn(table, "mean", rows, [](const Row& row) { return row.Numbers.GetMean(); });
  AddColumn(table, "deviation", rows, [](const Row& row) { return row.Numbers.GetDeviation(); });
  AddColumn(table, "sum", rows, [](const Row& row) { return row.Numbers.Total.Get(); });
  const bool isRounded = std::ranges::any_of(
      rows, [](const Row& row) { return row.Numbers.Least.Rest != 0 || row.Numbers.Greatest.Rest != 0; });
  for (const std::string end : {"min", "max"}) {
    const auto of = [&](const Row& row) { return end == "min" ? row.Numbers.Least : row.Numbers.Greatest; };
    if (isRounded)
      AddColumn(table, end + "-exact", rows, [&](const Row& row) { return WriteExactly(of(row)); });
    AddColumn(table, end + "-block", rows, [&](const Row& row) { return of(row).Block; });
    AddColumn(table, end + "-index", rows, [&](const Row& row) { return of(row).Index; });
    AddColumn(table, end + "-position", rows, [&](const Row& row) { return of(row).Position; });
  }
  return table;
}

/// One component of a field through the steps.
struct History {
  std::string Name;
  cont::Field::Association Place;
  std::vector<Summary> Steps;
};

cont::DataTree StatisticsOverTime(const cont::TimeSeries& input, const plugin::Arguments& arguments) {
  std::vector<History> histories;
  std::map<decltype(Row{}.GetKey()), std::size_t> positions;
  const std::size_t steps = input.GetNumberOfSteps();
  for (std::size_t step = 0; step < steps; ++step) {
    for (const Row& row : SummarizeFields(input.Read(step), arguments)) {
      const auto [position, isNew] = positions.try_emplace(row.GetKey(), histories.size());
      if (isNew) {
        histories.push_back({row.Component.empty() ? row.Name : row.Name + ':' + row.Component, row.Place,
                             std::vector<Summary>(steps)});
      }
      histories[position->second].Steps[step] = row.Numbers;
    }
  }
  cont::DataSet table;
  if (comm::GetRank() != 0) return table;
  AddColumn(table, "time", input.Times.empty() ? std::vector{0.0} : input.Times);
  MakeNamesUnique(histories);
  for (const History& own : histories) {
    // Such as the integrals, or a probe's values.
    if (std::ranges::all_of(own.Steps,
                            [](const Summary& step) { return step.Count + step.NotFinite <= 1; }) &&
        !table.HasField(own.Name)) {
      AddColumn(table, own.Name, own.Steps, &Summary::GetMean);
      continue;
    }
    AddColumn(table, own.Name + "_min", own.Steps, [](const Summary& step) { return step.Least.Value; });
    AddColumn(table, own.Name + "_max", own.Steps, [](const Summary& step) { return step.Greatest.Value; });
    AddColumn(table, own.Name + "_mean", own.Steps, &Summary::GetMean);
    AddColumn(table, own.Name + "_deviation", own.Steps, &Summary::GetDeviation);
  }
  return table;
}

}  // namespace

plugin::Filter StatisticsFilter() {
  const auto summarize = [](const auto& input, const plugin::Arguments& arguments) {
    return TabulateStatistics(SummarizeFields(input, arguments));
  };
  return {
      .Name = "statistics",
      .Summary = "A table of each field's count, extremes and where they are, mean and standard deviation.",
      .Parameters = {OptionalField()},
      .RunOnTree = summarize,
      .GhostLayers = 0,
      .Keywords = {"descriptive statistics", "minimum", "maximum", "mean", "peak"},
      .RunOnSlabs = summarize};
}

plugin::Filter StatisticsOverTimeFilter() {
  return {.Name = "statistics-over-time",
          .Summary =
              "A table with a row for each time step: each field's extremes, mean and standard deviation, or "
              "its value if it has only one.",
          .Parameters = {OptionalField()},
          .RunOverTime = StatisticsOverTime,
          .GhostLayers = 0,
          .Keywords = {"plot over time", "plot data over time", "time history"}};
}

}  // namespace vizlet::measure
