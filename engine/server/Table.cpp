#include "engine/server/Table.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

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

/// Of each of some equal stretches of rows, those with the least and the greatest value and the first without
/// any. A line through them looks like one through all.
std::vector<Id> ThinRows(const Column& column, Id total, Id most) {
  if (total <= most) {
    std::vector<Id> all(static_cast<std::size_t>(total));
    std::iota(all.begin(), all.end(), Id{0});
    return all;
  }
  const Id stretches = std::max<Id>(most / 2, 1);
  std::vector<Id> kept(static_cast<std::size_t>(3 * stretches), 0);
  cont::ForEachTask(stretches, [&](Id stretch) {
    Id* const found = kept.data() + 3 * stretch;
    Range range;
    bool hasGap = false;
    for (Id row = stretch * total / stretches; row < (stretch + 1) * total / stretches; ++row) {
      const Float64 value = ReadNumber(column, row);
      if (!std::isfinite(value)) {
        if (!std::exchange(hasGap, true)) found[2] = row;
        continue;
      }
      if (value < range.Min) found[0] = row;
      if (value > range.Max) found[1] = row;
      range.Include(value);
    }
  });
  kept.insert(kept.end(), {0, total - 1});
  std::ranges::sort(kept);
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  return kept;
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
  chart.Ids = ThinRows(columns.back(), chart.Total, question.MostRows);
  for (const Column& column : columns) {
    std::vector<Float64> values(chart.Ids.size());
    std::ranges::transform(chart.Ids, values.begin(), [&](Id row) { return ReadNumber(column, row); });
    chart.Columns.push_back({column.Name, std::move(values), column.IsSingle});
  }
  return chart;
}

}  // namespace vizlet::engine
