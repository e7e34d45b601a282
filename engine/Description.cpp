#include "engine/Description.h"

#include <algorithm>
#include <array>
#include <atomic>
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
  const Vec<Float64, 9> weights = cont::WeighSquares(field);
  Range squares;
  std::mutex mutex;
  cont::CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
    const cont::ArrayHandle<T> flat = field.GetData().GetComponents<T>();
    cont::ForEachRange(field.GetNumberOfValues(), [&, values = flat.ReadSpan().data()](Id begin, Id end) {
      Range range;
      for (Id i = begin; i < end; ++i) {
        Float64 square = 0;
        for (IdComponent part = 0; part < components; ++part) {
          const auto value = static_cast<Float64>(values[i * components + part]);
          square += (part < 9 ? weights[part] : 1) * value * value;
        }
        if (std::isfinite(square)) range.Include(square);
      }
      const std::lock_guard lock(mutex);
      squares.Include(range);
    });
  });
  return squares.IsNonEmpty() ? Range(std::sqrt(squares.Min), std::sqrt(squares.Max)) : squares;
}

std::optional<std::map<Float64, std::string>> ListCategories(const cont::Field& field) {
  std::map<Float64, std::string> all;
  std::atomic<bool> areTooMany = false;
  std::mutex mutex;
  cont::CallWithScalarType(field.GetComponentType(), [&]<typename T>(T) {
    const cont::ArrayHandle<T> flat = field.GetData().GetComponents<T>();
    cont::ForEachRange(field.GetNumberOfValues(), [&, values = flat.ReadSpan().data()](Id begin, Id end) {
      if (areTooMany) return;
      std::vector<T> own;
      for (Id i = begin; i < end && own.size() <= FieldDescription::MostCategories; ++i) {
        if ((i == begin || values[i] != values[i - 1]) && std::isfinite(values[i]) &&
            std::ranges::find(own, values[i]) == own.end())
          own.push_back(values[i]);
      }
      const std::lock_guard lock(mutex);
      for (const T value : own) all.try_emplace(static_cast<Float64>(value));
      areTooMany = all.size() > FieldDescription::MostCategories;
    });
  });
  return areTooMany ? std::nullopt : std::optional(all);
}

/// Readers keep a name as a whole-data-set field, such as "material steel", of the numbers that have it.
void NameCategories(std::span<const cont::Field> fields, DataDescription& data) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> nouns{
      {{"gmsh:physical", "physical "},
       {"MaterialIds", "material "},
       {"InstanceIds", "instance "},
       {"GroupIds", "group "},
       {"NodeGroupIds", "node group "}}};
  for (FieldDescription& labels : data.Fields) {
    const auto noun =
        std::ranges::find_if(nouns, [&](const auto& one) { return one.first == labels.Header.GetName(); });
    if (noun == nouns.end() || !labels.Categories) continue;
    std::map<Float64, std::string> names;
    for (const cont::Field& field : fields) {
      if (!field.IsWholeDataSetField() || !field.GetName().starts_with(noun->second) ||
          !IsNumeric(field.GetComponentType()))
        continue;
      const auto numbers = field.GetData().ConvertTo(cont::ScalarType::Float64).GetComponents<Float64>();
      for (const Float64 number : numbers.ReadSpan()) {
        if (!std::isfinite(number)) continue;
        std::string& name = names[number];
        name += (name.empty() ? "" : ", ") + field.GetName().substr(noun->second.size());
      }
    }
    for (auto& [value, name] : *labels.Categories) {
      if (name.empty()) name = names[value];
    }
  }
}

void IncludeField(const cont::Field& field, DataDescription& data) {
  if (field.GetName() != cont::GhostFieldName)
    Include(DescribeField(field), CanColor(field) ? data.Fields : data.OtherFields);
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
  NameCategories(leaf.GetFields(), data);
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

bool CanColor(const cont::Field& field) {
  return !field.IsWholeDataSetField() && IsNumeric(field.GetComponentType()) &&
         field.GetName() != cont::GhostFieldName;
}

FieldDescription DescribeField(const cont::Field& field) {
  const IdComponent width = field.GetNumberOfComponents();
  if (!IsNumeric(field.GetComponentType()))
    return {field.WithData(cont::UnknownArrayHandle(std::vector<std::string>(), width)), {}};
  FieldDescription own{field.WithData(field.GetData().NewInstanceBasic()),
                       cont::ComputeRanges(field.GetData())};
  if (width > 1) own.Magnitudes = ComputeMagnitudes(field);
  if (width == 1 && CanColor(field) && (!IsFloatingPoint(field.GetComponentType()) || field.HoldsLabels()))
    own.Categories = ListCategories(field);
  return own;
}

void Include(const FieldDescription& field, std::vector<FieldDescription>& fields) {
  const auto known = std::ranges::find_if(fields, [&](const FieldDescription& other) {
    return other.Header.GetName() == field.Header.GetName() &&
           other.Header.GetAssociation() == field.Header.GetAssociation();
  });
  if (known == fields.end()) return fields.push_back(field);
  if (known->Ranges.size() != field.Ranges.size()) return;
  std::ranges::transform(known->Ranges, field.Ranges, known->Ranges.begin(), &Range::Union);
  known->Magnitudes.Include(field.Magnitudes);
  if (!known->Categories) return;
  if (field.Categories) known->Categories->insert(field.Categories->begin(), field.Categories->end());
  if (!field.Categories || known->Categories->size() > FieldDescription::MostCategories)
    known->Categories.reset();
}

const FieldDescription* FindField(const std::vector<FieldDescription>& fields, const std::string& name,
                                  cont::Field::Association place) {
  const auto found = std::ranges::find_if(fields, [&](const FieldDescription& field) {
    return field.Header.GetName() == name &&
           (place == cont::Field::Association::Any || field.Header.GetAssociation() == place);
  });
  return found == fields.end() ? nullptr : &*found;
}

Range FieldDescription::GetRange() const {
  Range whole;
  for (const Range& range : Ranges) whole.Include(range);
  return whole;
}

const FieldDescription* DataDescription::FindField(const std::string& name,
                                                   cont::Field::Association place) const {
  return engine::FindField(Fields, name, place);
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
