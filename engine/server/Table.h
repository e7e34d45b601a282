#pragma once

#include "engine/Questions.h"

namespace vizlet::engine {

/// Up to `count` rows from `first` on, of a data set's points, cells or whole-data-set fields.
Rows ReadRows(const cont::DataSet& data, cont::Field::Association place, Id first, Id count);

/// The numeric columns of the same table, in no more than `mostRows` evenly spaced rows.
Chart ReadChart(const cont::DataSet& data, cont::Field::Association place, Id mostRows);

}  // namespace vizlet::engine
