#include "engine/server/Table.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/core.h>

#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>

namespace vizlet::engine {
namespace {

/// One column, whose values are worked out as they are asked for.
struct Column {
  std::string Name;
  /// Whole-data-set fields may be of different lengths.
  Id Length = 0;
  std::function<std::string(Id row)> GetText;
  /// Unset for text.
  std::function<Float64(Id row)> GetNumber = {};
};

std::string NameColumn(const cont::Field& field, IdComponent component) {
  if (field.GetNumberOfComponents() == 1) return field.GetName();
  const std::vector<std::string>& names = field.GetComponentNames();
  const auto index = static_cast<std::size_t>(component);
  if (index < names.size() && !names[index].empty()) return field.GetName() + ' ' + names[index];
  if (field.GetNumberOfComponents() <= 3) return field.GetName() + ' ' + "xyz"[index];
  return fmt::format("{} {}", field.GetName(), component);
}

/// `field` must outlive it.
Column MakeColumn(const cont::Field& field, IdComponent component) {
  const auto place = [component, width = field.GetNumberOfComponents()](Id row) {
    return static_cast<std::size_t>(row * width + component);
  };
  Column column{NameColumn(field, component), field.GetNumberOfValues(), {}};
  if (!IsNumeric(field.GetComponentType())) {
    column.GetText = [place, &field](Id row) { return field.GetData().GetStrings()[place(row)]; };
    return column;
  }
  const auto read = [place, type = field.GetComponentType(), bytes = field.GetData().GetBuffer().Lend()](
                        Id row, const auto& convert) {
    return cont::CallWithScalarType(
        type, [&]<typename T>(T) { return convert(static_cast<const T*>(bytes.get())[place(row)]); });
  };
  column.GetNumber = [read](Id row) {
    return read(row, [](auto value) { return static_cast<Float64>(value); });
  };
  column.GetText = [read](Id row) {
    return read(row, []<typename T>(T value) {
      if constexpr (std::floating_point<T>) {
        return FormatNumber(value);
      } else {
        return std::to_string(value);
      }
    });
  };
  return column;
}

Column MakeAxisColumn(const cont::CoordinateSystem& coordinates, IdComponent axis) {
  const auto points = coordinates.GetPoints();
  const auto get = [points, portal = points.ReadPortal(), axis](Id row) { return portal.Get(row)[axis]; };
  const auto write = [get, isSingle = coordinates.GetComponentType() == cont::ScalarType::Float32](Id row) {
    return isSingle ? FormatNumber(static_cast<Float32>(get(row))) : FormatNumber(get(row));
  };
  return {std::string(1, "xyz"[axis]), coordinates.GetNumberOfPoints(), write, get};
}

Column MakeMagnitudeColumn(const cont::Field& field, std::span<const Column> components) {
  const auto get = [parts = std::vector(components.begin(), components.end())](Id row) {
    Float64 length = 0;
    for (const Column& part : parts) length = std::hypot(length, part.GetNumber(row));
    return length;
  };
  return {field.GetName() + " magnitude", field.GetNumberOfValues(), {}, get};
}

/// With `addsMagnitudes`, a vector's length follows its components, as a number only.
std::vector<Column> ListColumns(const cont::DataSet& data, cont::Field::Association place,
                                bool addsMagnitudes = false) {
  std::vector<Column> columns;
  if (place == cont::Field::Association::Points && data.GetNumberOfCoordinateSystems() > 0) {
    for (IdComponent axis = 0; axis < 3; ++axis)
      columns.push_back(MakeAxisColumn(data.GetCoordinateSystem(), axis));
  } else if (place == cont::Field::Association::Cells && !data.IsTable()) {
    columns.push_back({"type", data.GetNumberOfCells(), [&data](Id row) -> std::string {
                         const char* name = GetCellTypeInfo(data.GetCellSet().GetCellShape(row)).Name;
                         return name != nullptr ? name : "unknown";
                       }});
  }
  for (const cont::Field& field : data.GetFields()) {
    if (field.GetAssociation() != place) continue;
    for (IdComponent component = 0; component < field.GetNumberOfComponents(); ++component)
      columns.push_back(MakeColumn(field, component));
    const auto width = static_cast<std::size_t>(field.GetNumberOfComponents());
    if (addsMagnitudes && width > 1 && IsNumeric(field.GetComponentType()))
      columns.push_back(MakeMagnitudeColumn(field, std::span(columns).last(width)));
  }
  return columns;
}

Id CountRows(const std::vector<Column>& columns) {
  return columns.empty() ? 0 : std::ranges::max_element(columns, {}, &Column::Length)->Length;
}

}  // namespace

Rows ReadRows(const cont::DataSet& data, cont::Field::Association place, Id first, Id count) {
  const std::vector<Column> columns = ListColumns(data, place);
  Rows rows{{}, CountRows(columns), std::max<Id>(first, 0), {}};
  for (const Column& column : columns) rows.Columns.push_back(column.Name);
  for (Id row = rows.First; row < rows.Total && row - rows.First < count; ++row) {
    std::vector<std::string>& values = rows.Values.emplace_back(columns.size());
    std::ranges::transform(columns, values.begin(), [row](const Column& column) {
      return row < column.Length ? column.GetText(row) : std::string();
    });
  }
  return rows;
}

Chart ReadChart(const cont::DataSet& data, cont::Field::Association place, Id mostRows) {
  const std::vector<Column> columns = ListColumns(data, place, true);
  Chart chart{{}, CountRows(columns)};
  const Id count = std::min(chart.Total, std::max<Id>(mostRows, 2));
  for (const Column& column : columns) {
    if (!column.GetNumber) continue;
    std::vector<Float64> values(static_cast<std::size_t>(count), std::numeric_limits<Float64>::quiet_NaN());
    for (Id i = 0; i < count; ++i) {
      const Id row = count == chart.Total ? i : i * (chart.Total - 1) / (count - 1);
      if (row < column.Length) values[static_cast<std::size_t>(i)] = column.GetNumber(row);
    }
    chart.Columns.push_back({column.Name, std::move(values)});
  }
  return chart;
}

}  // namespace vizlet::engine
