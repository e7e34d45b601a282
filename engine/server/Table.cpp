#include "engine/server/Table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include <vizlet/cont/array/Algorithm.h>
#include <vizlet/core/Text.h>

#include "engine/server/Columns.h"

namespace vizlet::engine {
namespace {

Float64 ReadNumber(const Column& column, Id row) {
  return row < column.Length ? column.GetNumber(row) : Nan64();
}

/// Gives each row of a text column the rank of its text.
void RankTexts(const Column& column, std::span<UInt64> keys) {
  std::map<std::string, UInt64> ranks;
  for (Id row = 0; row < column.Length; ++row) ranks.try_emplace(column.GetText(row));
  for (UInt64 next = 0; auto& entry : ranks) entry.second = next++;
  for (Id row = 0; row < column.Length; ++row)
    keys[static_cast<std::size_t>(row)] = ranks[column.GetText(row)];
}

/// Where the rows of a column lie along an axis of a chart.
class RowPlaces {
public:
  /// Without a column, each row's value is its number.
  RowPlaces(const Column* column, Id total, const ChartAxis& axis)
      : column_(column), isLogarithmic_(axis.IsLogarithmic) {
    bool rises = true;
    bool falls = true;
    Float64 before = 0;
    for (Id row = 0; row < total; ++row) {
      const Float64 value = Read(row);
      rises = rises && (row == 0 || value > before);
      falls = falls && (row == 0 || value < before);
      before = value;
      const bool isLost = isLogarithmic_ && value <= 0;
      if (isLost) lost_ = row;
      if (std::isfinite(value) && !isLost) span_.Include(value);
    }
    runsOneWay_ = rises || falls;
    const auto chooseEnd = [&](const std::optional<Float64>& fixed, Float64 own) {
      return Measure(fixed && std::isfinite(Measure(*fixed)) ? *fixed : own);
    };
    span_ = {chooseEnd(axis.Min, span_.Min), chooseEnd(axis.Max, span_.Max)};
  }

  bool RunsOneWay() const { return runsOneWay_; }
  /// A row that a logarithmic axis cannot show, so that the chart can tell of it; -1 for none.
  Id GetLostRow() const { return lost_; }
  /// The value or its logarithm. It is not finite if the axis cannot show it.
  Float64 Get(Id row) const { return Measure(Read(row)); }
  /// Which of `count` equal parts of the axis has such a place, from 1. Beyond its ends are 0 and `count +
  /// 1`.
  Id FindPart(Float64 place, Id count) const {
    if (place < span_.Min) return 0;
    if (place > span_.Max) return count + 1;
    const Float64 share = (place - span_.Min) / (span_.Max - span_.Min);
    return share > 0 ? std::min(static_cast<Id>(share * static_cast<Float64>(count)) + 1, count) : 1;
  }

private:
  Float64 Read(Id row) const {
    return column_ != nullptr ? ReadNumber(*column_, row) : static_cast<Float64>(row);
  }
  Float64 Measure(Float64 value) const { return isLogarithmic_ ? std::log(value) : value; }

  const Column* column_;
  bool isLogarithmic_;
  bool runsOneWay_ = false;
  Id lost_ = -1;
  Range span_;
};

/// The first row in each cell of a grid over the chart. Their dots cover what those of all rows would.
std::vector<Id> ThinDots(const RowPlaces& xs, const RowPlaces& ys, Id total, Id most) {
  const auto side = static_cast<Id>(2 * std::sqrt(static_cast<Float64>(most))) + 1;
  std::vector<UInt8> taken(static_cast<std::size_t>((side + 2) * (side + 2)));
  std::vector<Id> kept;
  for (Id row = 0; row < total; ++row) {
    const Float64 x = xs.Get(row);
    const Float64 y = ys.Get(row);
    if (row == xs.GetLostRow() || row == ys.GetLostRow()) kept.push_back(row);
    if (!std::isfinite(x) || !std::isfinite(y)) continue;
    if (std::exchange(taken.data()[xs.FindPart(x, side) * (side + 2) + ys.FindPart(y, side)], UInt8{1}) == 0)
      kept.push_back(row);
  }
  return kept;
}

/// Of each stretch of rows, those with the least and the greatest x and y, and the first that cannot be
/// shown. A line through them looks like one through all. Stretches are equally long on an axis along which
/// the line runs one way, and otherwise have as many rows each.
std::vector<Id> ThinLine(const RowPlaces& xs, const RowPlaces& ys, Id total, Id most) {
  const Id count = std::max<Id>(most / 4, 1);
  struct Stretch {
    Id Part = -1;
    std::array<Range, 2> Spans = {};
    std::array<Id, 4> Extremes = {};
    Id Gap = 0;
  };
  std::vector<Stretch> stretches(1);
  for (Id row = 0; row < total; ++row) {
    const std::array place{xs.Get(row), ys.Get(row)};
    if (!std::isfinite(place[0]) || !std::isfinite(place[1])) {
      if (stretches.back().Gap == 0) stretches.back().Gap = row;
      continue;
    }
    const Id part = xs.RunsOneWay()   ? xs.FindPart(place[0], count)
                    : ys.RunsOneWay() ? ys.FindPart(place[1], count)
                                      : row * count / total;
    if (part != stretches.back().Part) stretches.push_back({part});
    Stretch& stretch = stretches.back();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (place[axis] < stretch.Spans[axis].Min) stretch.Extremes[2 * axis] = row;
      if (place[axis] > stretch.Spans[axis].Max) stretch.Extremes[2 * axis + 1] = row;
      stretch.Spans[axis].Include(place[axis]);
    }
  }
  std::set<Id> kept{total - 1};
  for (const Stretch& stretch : stretches) {
    kept.insert(stretch.Extremes.begin(), stretch.Extremes.end());
    kept.insert(stretch.Gap);
  }
  return {kept.begin(), kept.end()};
}

/// The rows that answer a question about these columns.
std::vector<Id> ThinRows(const std::vector<Column>& columns, Id total, const ChartQuestion& question) {
  if (total <= question.MostRows) {
    std::vector<Id> all(static_cast<std::size_t>(total));
    std::iota(all.begin(), all.end(), Id{0});
    return all;
  }
  const RowPlaces xs(columns.size() > 1 ? &columns.front() : nullptr, total, question.X);
  const RowPlaces ys(&columns.back(), total, question.Y);
  return question.IsLine.value_or(xs.RunsOneWay() || ys.RunsOneWay())
             ? ThinLine(xs, ys, total, question.MostRows)
             : ThinDots(xs, ys, total, question.MostRows);
}

/// A field comes before a coordinate of its name.
const Column& FindColumn(const std::vector<Column>& columns, const std::string& name) {
  const auto found = std::ranges::find(columns.rbegin(), columns.rend(), name, &Column::Name);
  if (found != columns.rend()) return *found;
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::Name);
  throw cont::ErrorUsage("no column \"" + name + "\"; " + SuggestNames(name, names, "columns"));
}

}  // namespace

bool RowOrder::Serves(const RowsQuestion& question) const {
  return Asked.Of.Block == question.Of.Block && Asked.Place == question.Place &&
         Asked.SortColumn == question.SortColumn && Asked.Descends == question.Descends;
}

RowOrder SortRows(const cont::DataSet& block, const RowsQuestion& question) {
  const std::vector<Column> columns = ListColumns(block, question.Place);
  constexpr UInt64 last = std::numeric_limits<UInt64>::max();
  const auto keyArray = cont::AllocateArrayHandle<UInt64>(CountRows(columns), last);
  if (question.SortColumn < std::ssize(columns)) {
    const Column& column = columns[static_cast<std::size_t>(question.SortColumn)];
    const std::span<UInt64> keys = keyArray.WriteSpan();
    if (!column.GetKey) RankTexts(column, keys);
    cont::ForEachRange(column.Length, [&](Id begin, Id end) {
      for (Id row = begin; row < end; ++row) {
        if (column.GetKey && std::isnan(column.GetNumber(row))) continue;
        UInt64& key = keys[static_cast<std::size_t>(row)];
        if (column.GetKey) key = column.GetKey(row);
        if (question.Descends) key = ~key;
      }
    });
  }
  return {question, cont::Algorithm::SortedOrder(keyArray)};
}

Rows ReadRows(const cont::DataSet& block, const DataDescription& whole, const RowsQuestion& question,
              const RowOrder& order) {
  const std::vector<Column> columns = ListColumns(block, question.Place, whole);
  const bool isSorted = question.SortColumn >= 0;
  const std::span<const Id> sorted = order.Ids.ReadSpan();
  Rows rows{{}, CountRows(columns), std::max<Id>(question.First, 0), {}};
  if (question.Around >= 0) {
    const Id middle =
        isSorted ? std::ranges::find(sorted, question.Around) - sorted.begin() : question.Around;
    rows.First = std::max<Id>(std::min(middle - question.Count / 2, rows.Total - question.Count), 0);
  }
  for (const Column& column : columns) {
    rows.Columns.push_back(column.Name);
    rows.Spans.push_back(column.Span);
  }
  for (Id at = rows.First; at < rows.Total && at - rows.First < question.Count; ++at) {
    const Id row = rows.Ids.emplace_back(isSorted ? sorted[static_cast<std::size_t>(at)] : at);
    std::vector<std::string>& values = rows.Values.emplace_back(columns.size());
    std::ranges::transform(columns, values.begin(), [row](const Column& column) {
      return row < column.Length ? column.GetText(row) : std::string();
    });
  }
  return rows;
}

Chart ReadChart(const cont::DataSet& block, const ChartQuestion& question) {
  std::vector<Column> all = ListColumns(block, question.Place);
  std::erase_if(all, [](const Column& column) { return !column.GetNumber; });
  std::vector<Column> columns = question.Columns.empty() ? all : std::vector<Column>();
  for (const std::string& name : question.Columns) columns.push_back(FindColumn(all, name));
  Chart chart{{}, CountRows(columns)};
  if (columns.empty()) return chart;
  chart.Ids = ThinRows(columns, chart.Total, question);
  for (const Column& column : columns) {
    std::vector<Float64> values(chart.Ids.size());
    std::ranges::transform(chart.Ids, values.begin(), [&](Id row) { return ReadNumber(column, row); });
    chart.Columns.push_back({column.Name, std::move(values), column.IsSingle});
  }
  return chart;
}

}  // namespace vizlet::engine
