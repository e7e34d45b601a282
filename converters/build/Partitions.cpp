#include "converters/build/Partitions.h"

#include <algorithm>
#include <map>

#include "converters/VtkKind.h"
#include "converters/build/GridPieces.h"
#include "converters/build/Unread.h"

namespace vizlet::converters::detail {
namespace {

/// Whether fields of one name have the same components and units and, if `mustAllHave`, every mesh has each.
bool HaveLikeFields(std::span<const DataSet> meshes, bool mustAllHave) {
  std::map<std::pair<Association, std::string>, std::pair<const Field*, Id>> found;
  Id withCells = 0;
  for (const DataSet& mesh : meshes) {
    const bool hasCells = mesh.GetNumberOfCells() > 0;
    withCells += hasCells ? 1 : 0;
    for (const Field& field : mesh.GetFields()) {
      if (!(field.IsPointField() || (field.IsCellField() && hasCells)) ||
          field.GetName() == cont::GhostFieldName)
        continue;
      auto& [first, count] =
          found.try_emplace({field.GetAssociation(), field.GetName()}, &field, 0).first->second;
      if (first->GetNumberOfComponents() != field.GetNumberOfComponents() ||
          first->GetComponentNames() != field.GetComponentNames() || first->GetUnits() != field.GetUnits())
        return false;
      ++count;
    }
  }
  return !mustAllHave || std::ranges::all_of(found, [&](const auto& entry) {
    return entry.second.second == (entry.first.first == Association::Points ? std::ssize(meshes) : withCells);
  });
}

std::optional<DataSet> JoinMeshParts(std::span<const DataSet> parts, PartsAre rule) {
  std::vector<DataSet> held;
  std::ranges::copy_if(parts, std::back_inserter(held),
                       [](const DataSet& part) { return part.GetNumberOfPoints() > 0; });
  if (held.empty()) return parts[0];
  const VtkKind kind = GetVtkKind(held[0]);
  const bool isOneKind = std::ranges::count(held, kind, [](const DataSet& part) {
                           return GetVtkKind(part);
                         }) == std::ssize(held);
  if ((rule == PartsAre::PiecesIfAlike && !isOneKind) || !HaveLikeFields(held, rule != PartsAre::Pieces))
    return std::nullopt;
  // Listing the rows of images that have no values could take any amount of memory.
  if (std::ranges::any_of(held, [](const DataSet& part) {
        return part.GetNumberOfPoints() > 100'000'000 &&
               std::ranges::all_of(part.GetFields(), &Field::IsWholeDataSetField);
      }))
    return std::nullopt;

  bool isWhole = true;
  const cont::AppendOptions options{
      .Noun = "piece", .RecordsPieces = true, .FillsMissing = true, .OnLeftOut = [&](const Field&) {
        isWhole = false;
      }};
  const auto isGrid = [](const DataSet& part) { return GetVtkKind(part) <= VtkKind::StructuredGrid; };
  std::optional<DataSet> joined = isOneKind && isGrid(held[0]) ? JoinIfOneGrid(held, options) : std::nullopt;
  const bool losesGrids = !joined && std::ranges::any_of(held, isGrid);
  if (!joined) joined = cont::Append(held, options);
  if (!isWhole) return std::nullopt;
  if (losesGrids)
    LeaveUnread(
        fmt::format("{} of parts that are not one grid; they are one unstructured mesh", LostGridNote));
  // Other ranks may have read the other parts.
  if (!isGrid(*joined) && joined->GetPieces().empty())
    joined->SetPieces({{joined->GetNumberOfPoints(), joined->GetNumberOfCells()}});
  for (const DataSet& part : parts) {
    for (const Field& field : part.GetFields()) {
      if (field.IsWholeDataSetField() && !joined->HasField(field.GetName(), Association::WholeDataSet))
        joined->AddField(field);
    }
  }
  return joined;
}

std::optional<DataSet> JoinTableParts(std::span<const DataSet> tables) {
  for (const DataSet& table : tables) {
    const auto isLikeFirst = [&](const Field& column) {
      const Field* first = tables[0].FindField(column.GetName());
      return first != nullptr && column.GetNumberOfValues() == table.GetField(0).GetNumberOfValues() &&
             column.GetComponentType() == first->GetComponentType() &&
             column.GetNumberOfComponents() == first->GetNumberOfComponents() &&
             column.GetUnits() == first->GetUnits();
    };
    if (table.GetNumberOfFields() != tables[0].GetNumberOfFields() ||
        !std::ranges::all_of(table.GetFields(), isLikeFirst))
      return std::nullopt;
  }
  return JoinTables(tables, [](const Field&) { return true; });
}

}  // namespace

DataTree JoinParts(DataTree group, PartsAre rule) {
  std::vector<DataSet> parts;
  for (const DataTree& block : group.Blocks) {
    if (!block.Blocks.empty() || !block.Fields.empty()) return group;
    if (block.Leaf) parts.push_back(*block.Leaf);
  }
  const auto tables = std::ranges::count_if(parts, &DataSet::IsTable);
  if (parts.empty() || (tables > 0 && tables < std::ssize(parts))) return group;
  std::optional<DataSet> joined = group.Blocks.size() == 1 ? parts[0]
                                  : tables > 0             ? JoinTableParts(parts)
                                                           : JoinMeshParts(parts, rule);
  if (!joined) return group;
  for (const Field& field : group.Fields) {
    const Field* own = joined->FindField(field.GetName(), Association::WholeDataSet);
    if (own == nullptr || !cont::HaveSameValues(own->GetData(), field.GetData()))
      AddFileField(*joined, field);
  }
  if (std::ranges::any_of(group.Blocks, [](const DataTree& block) { return !block.Name.empty(); }))
    LeaveUnread("the names of the pieces of a mesh");
  return {*joined, group.Name};
}

DataSet JoinTables(std::span<const DataSet> tables, const std::function<bool(const Field&)>& isColumn) {
  // A piece without rows may have no columns either.
  std::vector<const DataSet*> filled;
  for (const DataSet& table : tables) {
    if (std::ranges::any_of(table.GetFields(), [&](const Field& field) {
          return isColumn(field) && field.GetNumberOfValues() > 0;
        }))
      filled.push_back(&table);
  }
  const auto join = [&](const Field& column) {
    std::vector<UnknownArrayHandle> arrays;
    std::vector<Run> runs;
    for (const DataSet* table : filled) {
      const Field* own = table->FindField(column.GetName());
      if (own == nullptr) break;
      AppendRun(runs, arrays.size(), 0, own->GetNumberOfValues());
      arrays.push_back(own->GetData());
    }
    if (arrays.size() < filled.size() || !cont::detail::GiveCommonType(arrays))
      Fail("the column {} is not the same in every piece", Quoted(column.GetName()));
    return column.WithData(Splice(arrays, runs, CountValues(runs)));
  };
  DataSet joined;
  for (const DataSet& table : tables) {
    for (const Field& field : table.GetFields()) {
      if (const Field* earlier = joined.FindField(field.GetName())) {
        if (!isColumn(field) && !cont::HaveSameValues(earlier->GetData(), field.GetData()))
          LeaveUnread(Describe(field) + " of the later pieces");
      } else {
        joined.AddField(isColumn(field) && !filled.empty() ? join(field) : field);
      }
    }
  }
  return joined;
}

}  // namespace vizlet::converters::detail
