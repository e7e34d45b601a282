// Each array of a mesh holds its partitions one after the other, and the steps one after the other. Tables
// give each partition's counts, and `Steps` where a step starts; sums of the counts give the rest. An array
// of offsets has one more value for each partition than that has cells.
#include <algorithm>

#include <vizlet/cont/data/Validate.h>

#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"
#include "converters/build/Share.h"
#include "converters/modules/hdf/vtkhdf/Block.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

/// Consecutive partitions.
struct PartRange {
  Id First = 0;
  Id Count = 0;
};

PartRange FindParts(const Block& block) {
  const Id all = block.Group.GetArray("NumberOfPoints").GetRows();
  if (!block.Steps) return {0, all};
  const std::optional<Id> first = block.FindOffset("PartOffsets");
  if (const std::optional<Id> count = block.FindOffset("NumberOfParts")) return {first.value_or(0), *count};
  if (!first) {
    const Id each = all / block.StepCount;
    return all % block.StepCount == 0 ? PartRange{block.Step * each, each} : PartRange{0, all};
  }
  Id end = all;
  for (const Id other : ReadCounts(block.Steps->GetArray("PartOffsets"), 0, block.StepCount)) {
    if (other > *first) end = std::min(end, other);
  }
  if (end <= *first) Fail("the step starts at partition {}, but there are {}", *first, all);
  return {*first, end - *first};
}

/// Where each of a step's partitions starts in an array, and where the last one ends.
class Starts {
public:
  /// Without `first`, the step follows all the partitions before it.
  Starts(const h5::Array& table, PartRange parts, std::optional<Id> first) {
    if (table.GetWidth() != 1)
      Fail("the array {} needs one number for each partition", Quoted(table.GetPath()));
    const auto add = [&](Id sum, Id count) {
      if (sum + count > MostItems)
        Fail("the counts in {} are over the limit of {}", Quoted(table.GetPath()), MostItems);
      return sum + count;
    };
    at_[0] = first.value_or(0);
    for (const Id count : ReadCounts(table, 0, first ? 0 : parts.First)) at_[0] = add(at_[0], count);
    for (const Id count : ReadCounts(table, parts.First, parts.Count)) at_.push_back(add(at_.back(), count));
  }

  Id Get(Id part) const { return at_[AsSize(part)]; }
  Id Count(Id part) const { return Get(part + 1) - Get(part); }

private:
  std::vector<Id> at_ = {0};
};

UnknownArrayHandle ReadIntegerRows(const h5::Array& array, Id first, Id count, ScalarType type) {
  if (array.GetWidth() != 1)
    Fail("the array {} has {} columns, but needs one", Quoted(array.GetPath()), array.GetWidth());
  return array.ReadRows(first, count, type);
}

/// The lists of ids of a step's partitions.
struct StoredLists {
  StoredLists(const h5::Group& group, const ListNames& names, PartRange parts, std::optional<Id> firstList,
              std::optional<Id> firstId)
      : Group(group),
        Names(names),
        FirstPart(parts.First),
        ListStarts(group.GetArray(names.Count), parts, firstList),
        IdStarts(group.GetArray(names.IdCount), parts, firstId) {
    // Some writers repeat the counts of a mesh that stays, and point back to the first step's lists.
    if (firstList == 0 && parts.First > 0 && Starts(group.GetArray(names.Count), parts, {}).Get(0) > 0)
      FirstPart = 0;
  }

  /// Their ids are below `limit`.
  Lists Read(Id part, Id limit) const {
    if (ListStarts.Count(part) == 0) return {};
    const Id total = IdStarts.Count(part);
    const h5::Array offsets = Group.GetArray(Names.Offsets);
    Lists lists{
        AsIndices(ReadIntegerRows(offsets, ListStarts.Get(part) + FirstPart + part,
                                  ListStarts.Count(part) + 1, IndexType(total))),
        AsIndices(ReadIntegerRows(Group.GetArray(Names.Ids), IdStarts.Get(part), total, IndexType(limit)))};
    InContext("the array " + Quoted(offsets.GetPath()),
              [&] { cont::ValidateOffsets(lists.Offsets, total, "list"); });
    return lists;
  }

  h5::Group Group;
  ListNames Names;
  Id FirstPart;
  Starts ListStarts;
  Starts IdStarts;
};

class StoredMesh {
public:
  StoredMesh(const Block& block, bool isPolygonal, PartRange parts)
      : group_(block.Group),
        parts_(parts),
        points_(group_.GetArray("NumberOfPoints"), parts, block.FindOffset("PointOffsets")) {
    cells_.resize(isPolygonal ? PolygonalNames.size() : 1);
    const auto firstCells = block.FindRow("CellOffsets", std::ssize(cells_));
    const auto firstIds = block.FindRow("ConnectivityIdOffsets", std::ssize(cells_));
    for (std::size_t kind = 0; kind < cells_.size(); ++kind) {
      const std::optional<h5::Group> group = isPolygonal ? group_.FindGroup(PolygonalNames[kind]) : group_;
      const auto of = [&](const std::optional<std::vector<Id>>& row) {
        return row ? std::optional((*row)[kind]) : std::nullopt;
      };
      if (group) cells_[kind].emplace(*group, CellPoints, parts, of(firstCells), of(firstIds));
    }
  }

  /// Where a partition's values start in a field's array that is laid out like the mesh.
  Id GetStart(Place place, Id part) const {
    if (place == PointData) return points_.Get(part);
    Id start = 0;
    for (const auto& kind : cells_) start += kind ? kind->ListStarts.Get(part) : 0;
    return start;
  }

  /// Equal for two steps that have the same mesh.
  std::vector<Id> GetOffsets() const {
    std::vector<Id> offsets{parts_.First, points_.Get(0), points_.Get(parts_.Count)};
    for (const auto& kind : cells_) {
      if (kind)
        offsets.insert(offsets.end(),
                       {kind->ListStarts.Get(0), kind->ListStarts.Get(parts_.Count), kind->IdStarts.Get(0)});
    }
    return offsets;
  }

  DataSet Read(Id part) {
    const Id count = points_.Count(part);
    const UnknownArrayHandle points = ReadPoints(part);
    if (cells_.size() > 1) {
      PolygonalCells kinds;
      for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
        if (cells_[kind]) kinds[kind] = cells_[kind]->Read(part, count);
      }
      return MakePolygonal(points, kinds);
    }
    const Starts& cells = cells_[0]->ListStarts;
    cont::ArrayHandle<UInt8> shapes;
    if (cells.Count(part) > 0)
      shapes =
          ReadIntegerRows(group_.GetArray("Types"), cells.Get(part), cells.Count(part), ScalarType::UInt8)
              .GetComponents<UInt8>();
    const bool hasPolyhedra = std::ranges::count(shapes.ReadSpan(), CELL_SHAPE_POLYHEDRON) > 0;
    return {MakeCells(count, shapes, cells_[0]->Read(part, count),
                      hasPolyhedra ? ReadFaces(part) : cont::PolyhedronFaces()),
            {PointsName, points}};
  }

private:
  UnknownArrayHandle ReadPoints(Id part) const {
    const std::optional<h5::Array> given = group_.FindArray("Points");
    if (points_.Count(part) == 0)
      return {given && given->GetType() == ScalarType::Float64 ? ScalarType::Float64 : ScalarType::Float32,
              3};
    const h5::Array array = given ? *given : group_.GetArray("Points");
    if (array.GetWidth() != 3 || !IsNumeric(array.GetType()))
      Fail("the array {} needs three numbers to a point, but has {} values", Quoted(array.GetPath()),
           h5::Show(array.GetShape()));
    return array.ReadRows(points_.Get(part), points_.Count(part));
  }

  cont::PolyhedronFaces ReadFaces(Id part) {
    // The offsets of faces in `Steps` are not used: VTK 9.7 writes wrong ones for a mesh that stays.
    if (!faces_) {
      faces_.emplace(group_, FacePoints, parts_, std::nullopt, std::nullopt);
      cellFaces_.emplace(group_, CellFaces, parts_, cells_[0]->ListStarts.Get(0), std::nullopt);
    }
    const Lists faces = faces_->Read(part, points_.Count(part));
    return GatherFaces(faces, cellFaces_->Read(part, faces.GetCount()), points_.Count(part));
  }

  h5::Group group_;
  PartRange parts_;
  Starts points_;
  /// One kind of cells, or the four of polygonal data.
  std::vector<std::optional<StoredLists>> cells_;
  std::optional<StoredLists> faces_;
  std::optional<StoredLists> cellFaces_;
};

}  // namespace

DataTree ReadMesh(const Block& block, bool isPolygonal, const DataRequest& request, bool hasChosen,
                  KeptMesh& kept) {
  const PartRange parts = FindParts(block);
  if (parts.Count > MostBlocks) Fail("it has more than the limit of {} partitions", MostBlocks);
  StoredMesh mesh(block, isPolygonal, parts);
  const DataRequest asked = AskOfPieces(request, parts.Count, hasChosen);
  const std::array fields{OpenFields(block, PointData, asked), OpenFields(block, CellData, asked)};
  for (const Place place : {PointData, CellData}) {
    const Id count = mesh.GetStart(place, parts.Count);
    for (const StoredField& field : fields[place]) {
      if (!block.Steps && field.Values.GetRows() != count)
        Fail("{} has {} values for {} {}", Describe(field.Form), field.Values.GetRows(), count,
             place == PointData ? "points" : "cells");
    }
  }
  const auto readPart = [&](Id part) {
    const bool keeps = parts.Count == 1 && block.StepCount > 1;
    DataSet data = keeps && kept.Offsets == mesh.GetOffsets() ? kept.Mesh : mesh.Read(part);
    if (keeps) kept = {mesh.GetOffsets(), data};
    for (const Place place : {PointData, CellData}) {
      const Id start = mesh.GetStart(place, part);
      for (const StoredField& field : fields[place]) {
        const Id first = field.Offset ? *field.Offset + start - mesh.GetStart(place, 0) : start;
        AddFileField(data, field.With(field.Values.ReadRows(first, mesh.GetStart(place, part + 1) - start)));
      }
    }
    return data;
  };
  if (parts.Count == 1) return request.Share.Rank == 0 ? DataTree(readPart(0)) : DataTree();
  return ReadShareOfPieces(
      asked, parts.Count,
      [&](Id part, const DataRequest&) {
        return InContext(fmt::format("partition {}", part), [&] {
          const DataSet data = readPart(part);
          cont::Validate(data);
          return DataTree(data);
        });
      },
      [](const Field&) { return true; });
}

}  // namespace vizlet::converters::detail::vtkhdf
