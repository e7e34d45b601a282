#include "engine/Description.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <mutex>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::engine {
namespace {

Range ComputeMagnitudes(const cont::Field& field) {
  const Id components = field.GetNumberOfComponents();
  Range squares;
  std::mutex mutex;
  cont::CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
    const cont::ArrayHandle<T> flat = field.GetData().GetComponents<T>();
    cont::ForEachRange(field.GetNumberOfValues(), [&, values = flat.ReadSpan().data()](Id begin, Id end) {
      Range range;
      for (Id i = begin; i < end; ++i) {
        Float64 square = 0;
        for (Id at = i * components; at < (i + 1) * components; ++at)
          square += static_cast<Float64>(values[at]) * static_cast<Float64>(values[at]);
        if (std::isfinite(square)) range.Include(square);
      }
      const std::lock_guard lock(mutex);
      squares.Include(range);
    });
  });
  return squares.IsNonEmpty() ? Range(std::sqrt(squares.Min), std::sqrt(squares.Max)) : squares;
}

void IncludeField(const cont::Field& field, DataDescription& data) {
  if (field.GetName() == cont::GhostFieldName) return;
  const bool isNumeric = IsNumeric(field.GetComponentType());
  std::vector<FieldDescription>& all =
      isNumeric && !field.IsWholeDataSetField() ? data.Fields : data.OtherFields;
  FieldDescription own;
  if (isNumeric) own.Ranges = cont::ComputeRanges(field.GetData());
  if (own.Ranges.size() > 1) own.Magnitudes = ComputeMagnitudes(field);
  const auto known = std::ranges::find_if(all, [&](const FieldDescription& other) {
    return other.Header.GetName() == field.GetName() &&
           other.Header.GetAssociation() == field.GetAssociation();
  });
  if (known == all.end()) {
    own.Header = field.WithData(
        isNumeric ? field.GetData().NewInstanceBasic()
                  : cont::UnknownArrayHandle(std::vector<std::string>(), field.GetNumberOfComponents()));
    all.push_back(std::move(own));
  } else if (known->Ranges.size() == own.Ranges.size()) {
    std::ranges::transform(known->Ranges, own.Ranges, known->Ranges.begin(), &Range::Union);
    known->Magnitudes.Include(own.Magnitudes);
  }
}

const char* NameKind(const cont::DataSet& leaf) {
  if (leaf.IsTable()) return "table";
  if (leaf.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
      leaf.GetNumberOfCoordinateSystems() == 0)
    return leaf.IsPolygonal() ? "polygonal data" : "unstructured grid";
  const cont::CoordinatesKind points = leaf.GetCoordinateSystem().GetKind();
  if (points == cont::CoordinatesKind::Explicit) return "structured grid";
  return points == cont::CoordinatesKind::Uniform ? "uniform grid" : "rectilinear grid";
}

ChartsAs FindChartKind(const cont::DataSet& leaf) {
  const std::vector<cont::Field>& fields = leaf.GetFields();
  const auto isNumeric = [](const cont::Field& field) { return IsNumeric(field.GetComponentType()); };
  if (!leaf.IsTable() || std::ranges::count_if(fields, isNumeric) < 2) return ChartsAs::Nothing;
  const auto read = [&](const cont::Field& field) {
    if (!isNumeric(field) || field.GetNumberOfComponents() != 1) return cont::ArrayHandle<Float64>();
    return field.GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
  };
  const cont::ArrayHandle<Float64> first = read(fields[0]);
  const std::span<const Float64> starts = first.ReadSpan();
  if (starts.size() < 2 || std::ranges::adjacent_find(starts, std::not_fn(std::less())) != starts.end())
    return ChartsAs::Nothing;
  const cont::ArrayHandle<Float64> second = read(fields[1]);
  const std::span<const Float64> ends = second.ReadSpan();
  const bool areBins = fields.size() > 2 && ends.size() == starts.size() &&
                       std::equal(starts.begin() + 1, starts.end(), ends.begin());
  return areBins ? ChartsAs::Bins : ChartsAs::Curve;
}

void IncludeLeaf(const cont::DataSet& leaf, const std::vector<std::string>& path, DataDescription& data) {
  BlockDescription block{path, NameKind(leaf), leaf.GetNumberOfPoints(), leaf.GetNumberOfCells()};
  if (leaf.GetCellSet().GetKind() == cont::CellSetKind::Structured)
    block.Dimensions = leaf.GetCellSet().GetExtent().PointDimensions;
  block.Charts = FindChartKind(leaf);
  data.Points += block.Points;
  data.Cells += block.Cells;
  data.HasGhosts = data.HasGhosts || leaf.HasField(cont::GhostFieldName);
  if (leaf.GetNumberOfCoordinateSystems() > 0) data.Box.Include(leaf.GetCoordinateSystem().GetBounds());
  for (const cont::Field& field : leaf.GetFields()) {
    IncludeField(field, data);
    if (field.IsWholeDataSetField()) block.Rows = std::max(block.Rows, field.GetNumberOfValues());
  }
  data.Blocks.push_back(std::move(block));
}

void IncludeTree(const cont::DataTree& tree, std::vector<std::string>& path, DataDescription& data) {
  if (tree.Leaf) IncludeLeaf(*tree.Leaf, path, data);
  for (const cont::Field& field : tree.Fields) IncludeField(field, data);
  for (const cont::DataTree& block : tree.Blocks) {
    path.push_back(block.Name);
    IncludeTree(block, path, data);
    path.pop_back();
  }
}

}  // namespace

Range FieldDescription::GetRange() const {
  Range whole;
  for (const Range& range : Ranges) whole.Include(range);
  return whole;
}

const FieldDescription* DataDescription::FindField(const std::string& name,
                                                   cont::Field::Association place) const {
  const auto found = std::ranges::find_if(Fields, [&](const FieldDescription& field) {
    return field.Header.GetName() == name &&
           (place == cont::Field::Association::Any || field.Header.GetAssociation() == place);
  });
  return found == Fields.end() ? nullptr : &*found;
}

std::vector<std::string> NameColumns(const cont::Field& field) {
  if (field.GetNumberOfComponents() == 1) return {field.GetName()};
  std::vector<std::string> names = cont::NameComponents(field, {});
  if (IsNumeric(field.GetComponentType())) names.emplace_back("magnitude");
  for (std::string& name : names) name.insert(0, field.GetName() + ' ');
  return names;
}

DataDescription Describe(const cont::DataTree& tree) {
  DataDescription data;
  std::vector<std::string> path;
  IncludeTree(tree, path, data);
  const std::vector<cont::DataSet> leaves = tree.GetLeaves();
  data.IsTable = !leaves.empty() && std::ranges::all_of(leaves, &cont::DataSet::IsTable);
  std::map<UInt8, Id> counts;
  for (const cont::DataSet& leaf : leaves) {
    for (const cont::ShapeCount& cells : leaf.GetCellSet().GetShapeCounts())
      counts[cells.Shape] += cells.Count;
  }
  for (const auto& [shape, count] : counts) {
    const CellTypeInfo type = GetCellTypeInfo(shape);
    data.CellTypes.push_back({type.Name != nullptr ? type.Name : "unknown", count});
    data.Dimension = std::max(data.Dimension, type.Dimension);
  }
  return data;
}

}  // namespace vizlet::engine
