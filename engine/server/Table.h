#pragma once

#include "engine/Questions.h"

namespace vizlet::engine {

/// The rows of a block, sorted by one column.
struct RowOrder {
  RowsQuestion Asked;
  cont::ArrayHandle<Id> Ids;

  /// Whether it is the order that a question about the same result wants.
  bool Serves(const RowsQuestion& question) const;
};

/// Sorts by the question's column. Rows that are equal in it keep their order, as all do if it is missing.
RowOrder SortRows(const cont::DataSet& block, const RowsQuestion& question);

/// Answers a question about a block of the data that `whole` describes. `order` must serve it, if it sorts.
Rows ReadRows(const cont::DataSet& block, const DataDescription& whole, const RowsQuestion& question,
              const RowOrder& order);

/// Answers a question about a block's columns. Throws `ErrorUsage` for a name that none has.
Chart ReadChart(const cont::DataSet& block, const ChartQuestion& question);

}  // namespace vizlet::engine
