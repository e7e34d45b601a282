#include "engine/server/Columns.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include <vizlet/cont/Components.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>

namespace vizlet::engine {
namespace {

/// Bits that compare as the numbers do.
template <Arithmetic T>
UInt64 MakeSortKey(T value) {
  constexpr UInt64 sign = UInt64{1} << 63;
  if constexpr (std::floating_point<T>) {
    const auto bits = std::bit_cast<UInt64>(static_cast<Float64>(value) + 0.0);
    return (bits & sign) != 0 ? ~bits : bits | sign;
  } else if constexpr (std::is_signed_v<T>) {
    return static_cast<UInt64>(Int64{value}) ^ sign;
  } else {
    return value;
  }
}

/// A column of the numbers that `get` gives.
template <std::invocable<Id> Get>
Column MakeNumberColumn(const std::string& name, Id length, const Get& get, const Range& span) {
  using T = std::invoke_result_t<Get, Id>;
  const auto write = [get](Id row) {
    if constexpr (std::floating_point<T>) {
      return FormatNumber(get(row));
    } else {
      return std::to_string(get(row));
    }
  };
  return {name,
          length,
          write,
          [get](Id row) { return static_cast<Float64>(get(row)); },
          [get](Id row) { return MakeSortKey(get(row)); },
          std::same_as<T, Float32>,
          std::floating_point<T> ? span : Range()};
}

/// A column that is worked out in doubles, from data that may have fewer digits.
Column MakeRealColumn(const std::string& name, Id length, const std::function<Float64(Id)>& get,
                      bool isSingle, const Range& span) {
  if (!isSingle) return MakeNumberColumn(name, length, get, span);
  return MakeNumberColumn(
      name, length, [get](Id row) { return static_cast<Float32>(get(row)); }, span);
}

Column MakeColumn(const cont::Field& field, IdComponent component, const std::string& name,
                  const Range& span) {
  const auto place = [component, width = field.GetNumberOfComponents()](Id row) {
    return static_cast<std::size_t>(row * width + component);
  };
  if (!IsNumeric(field.GetComponentType()))
    return {name, field.GetNumberOfValues(),
            [place, &field](Id row) { return field.GetData().GetStrings()[place(row)]; }};
  return cont::CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
    const auto get = [place, bytes = field.GetData().GetBuffer().Lend()](Id row) {
      return static_cast<const T*>(bytes.get())[place(row)];
    };
    return MakeNumberColumn(name, field.GetNumberOfValues(), get, span);
  });
}

void AddFieldColumns(const cont::Field& field, const DataDescription& whole, std::vector<Column>& columns) {
  const auto width = static_cast<std::size_t>(field.GetNumberOfComponents());
  FieldDescription known;
  for (const FieldDescription& other : field.IsWholeDataSetField() ? whole.OtherFields : whole.Fields) {
    if (other.Header.GetName() == field.GetName() && other.Header.GetAssociation() == field.GetAssociation())
      known = other;
  }
  known.Ranges.resize(width);
  const std::vector<std::string> names = NameColumns(field);
  for (std::size_t part = 0; part < width; ++part)
    columns.push_back(MakeColumn(field, static_cast<IdComponent>(part), names.at(part), known.Ranges[part]));
  if (width < 2 || !IsNumeric(field.GetComponentType())) return;
  const std::span<const Column> parts = std::span(columns).last(width);
  const auto getLength = [parts = std::vector(parts.begin(), parts.end()),
                          weights = cont::WeighSquares(field)](Id row) {
    Float64 square = 0;
    for (IdComponent index = 0; const Column& part : parts) {
      const Float64 value = part.GetNumber(row);
      square += (index < 9 ? weights[index++] : 1) * value * value;
    }
    return std::sqrt(square);
  };
  columns.push_back(MakeRealColumn(names.back(), field.GetNumberOfValues(), getLength, parts[0].IsSingle,
                                   known.Magnitudes));
}

}  // namespace

std::vector<Column> ListColumns(const cont::DataSet& block, cont::Field::Association place,
                                const DataDescription& whole) {
  std::vector<Column> columns;
  if (place == cont::Field::Association::Points && block.GetNumberOfCoordinateSystems() > 0) {
    const cont::CoordinateSystem& coordinates = block.GetCoordinateSystem();
    const auto points = coordinates.GetPoints();
    for (IdComponent axis = 0; const Range& span : {whole.Box.X, whole.Box.Y, whole.Box.Z}) {
      const auto get = [points, portal = points.ReadPortal(), axis](Id row) { return portal.Get(row)[axis]; };
      columns.push_back(MakeRealColumn(std::string(1, "xyz"[axis++]), coordinates.GetNumberOfPoints(), get,
                                       coordinates.GetComponentType() == cont::ScalarType::Float32, span));
    }
  } else if (place == cont::Field::Association::Cells && !block.IsTable()) {
    columns.push_back({"type", block.GetNumberOfCells(), [&block](Id row) -> std::string {
                         const char* name = GetCellTypeInfo(block.GetCellSet().GetCellShape(row)).Name;
                         return name != nullptr ? name : "unknown";
                       }});
  }
  for (const cont::Field& field : block.GetFields()) {
    if (field.GetAssociation() == place) AddFieldColumns(field, whole, columns);
  }
  return columns;
}

Id CountRows(const std::vector<Column>& columns) {
  return columns.empty() ? 0 : std::ranges::max_element(columns, {}, &Column::Length)->Length;
}

}  // namespace vizlet::engine
