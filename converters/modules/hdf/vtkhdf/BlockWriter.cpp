#include "converters/modules/hdf/vtkhdf/BlockWriter.h"

#include <algorithm>
#include <numeric>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Winding.h>

#include "converters/build/Pieces.h"
#include "converters/build/Polygonal.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

/// The cells of a left-handed grid are turned as they are written.
bool WriteSameCells(const DataSet& a, const DataSet& b) {
  return a.GetPieces() == b.GetPieces() && a.GetNumberOfPoints() == b.GetNumberOfPoints() &&
         HaveSameCells(a.GetCellSet(), b.GetCellSet()) &&
         (a.GetCellSet().GetKind() != cont::CellSetKind::Structured ||
          cont::IsLeftHandedGrid(a) == cont::IsLeftHandedGrid(b));
}

template <std::ranges::range Numbers>
UnknownArrayHandle AsAttribute(const Numbers& numbers) {
  return cont::make_ArrayHandle(std::data(numbers), std::ssize(numbers), CopyFlag::On);
}

/// The same points on the axes of `GetStoredExtent`.
UniformGrid GetStoredLattice(const UniformGrid& grid) {
  UniformGrid stored = grid;
  stored.Origin = grid.Locate(Vec3f_64(0));
  std::array axes{0, 1, 2};
  std::stable_partition(axes.begin(), axes.end(), [&](int axis) { return grid.Dimensions[axis] > 1; });
  // The last axis is flat if any has moved, and is turned over to keep the axes right-handed.
  const Float64 sign = axes[1] == (axes[0] + 1) % 3 ? 1 : -1;
  for (IdComponent to = 0; const int from : axes) {
    stored.Spacing[to] = grid.Spacing[from];
    for (IdComponent row = 0; row < 3; ++row)
      stored.Direction[row][to] = grid.Direction[row][from] * (to == 2 ? sign : 1);
    ++to;
  }
  return stored;
}

/// The lowest version whose specification has all that a block needs.
std::array<Id, 2> ChooseVersion(const NodePlan& plan, const Attempt& attempt) {
  if (plan.Kind == VtkKind::Table) return {2, 8};
  if (plan.Kind == VtkKind::RectilinearGrid || plan.Kind == VtkKind::StructuredGrid) return {2, 7};
  if (plan.HasPolyhedra) return {2, 5};
  return {plan.Kind == VtkKind::PolyData || !attempt.Times.empty() ? 2 : 1, 0};
}

}  // namespace

BlockWriter::BlockWriter(Attempt& attempt, const NodePlan& plan, const std::string& path)
    : attempt_(attempt),
      plan_(plan),
      store_(attempt, path, attempt.HasSteps() || plan.HasPieces),
      fields_(attempt, plan, path, &store_) {}

std::vector<std::string> BlockWriter::GetCellGroups() const {
  if (plan_.Kind != VtkKind::PolyData) return {""};
  std::vector<std::string> groups(PolygonalNames.begin(), PolygonalNames.end());
  for (std::string& group : groups) group += '/';
  return groups;
}

void BlockWriter::AddLists(const std::string& group, const ListNames& names, const Lists& lists) {
  // The lists of faces share the count of cells.
  if (names.Offsets != std::string_view(CellFaces.Offsets))
    store_.Note(group + names.Count, {lists.GetCount()});
  store_.Note(group + names.IdCount, {lists.Items.GetNumberOfValues()});
  store_.Append(group + names.Offsets, AsArray(lists.Offsets).ConvertTo(plan_.IdType));
  store_.Append(group + names.Ids, AsArray(lists.Items).ConvertTo(plan_.IdType));
}

void BlockWriter::AddCells(const DataSet& part) {
  const cont::UnknownCellSet cells = cont::TurnUpright(part.GetCellSet(), part);
  AddLists("", CellPoints, GetCellLists(cells));
  store_.Append("Types", cells.GetNumberOfCells() > 0 ? cells.GetShapes() : cont::ArrayHandle<UInt8>());
  if (!plan_.HasPolyhedra) return;
  const cont::PolyhedronFaces& given = cells.GetPolyhedronFaces();
  const Lists faces = given.IsEmpty() ? Lists() : Lists{given.FaceOffsets, given.Connectivity};
  AddLists("", FacePoints, faces);
  std::vector<Id> numbers(AsSize(faces.GetCount()));
  std::iota(numbers.begin(), numbers.end(), Id{0});
  const ArrayHandleIndices firsts =
      given.IsEmpty() ? cont::make_ArrayHandleMove(std::vector<Int32>(AsSize(cells.GetNumberOfCells() + 1)))
                      : given.CellOffsets;
  AddLists("", CellFaces, {firsts, cont::make_ArrayHandleMove(std::move(numbers))});
}

void BlockWriter::AddMeshStep(const DataSet& data, bool keepsPoints) {
  const bool keepsCells = last_ && WriteSameCells(*last_, data);
  const std::vector<DataSet> parts = SplitPieces(data);
  const std::vector<std::string> groups = GetCellGroups();
  if (!keepsPoints) offsets_["PointOffsets"] = {store_.CountRows("Points")};
  if (!keepsCells) {
    offsets_["PartOffsets"] = {parts_};
    offsets_["NumberOfParts"] = {std::ssize(parts)};
    std::vector<Id>& firstCells = offsets_["CellOffsets"] = {};
    std::vector<Id>& firstIds = offsets_["ConnectivityIdOffsets"] = {};
    for (const std::string& group : groups) {
      // In polygonal data VTK takes an offset of 0 to mean the first step's cells, so steps without any are
      // followed by a gap.
      if (plan_.Kind == VtkKind::PolyData && parts_ > 0 &&
          store_.CountRows(group + CellPoints.Offsets) == parts_)
        store_.Append(group + CellPoints.Offsets, AsArray(Lists().Offsets).ConvertTo(plan_.IdType));
      firstCells.push_back(store_.CountRows(group + CellPoints.Offsets) - parts_);
      firstIds.push_back(store_.CountRows(group + CellPoints.Ids));
    }
    if (plan_.HasPolyhedra) {
      offsets_["FaceOffsetsOffsets"] = {store_.CountRows(FacePoints.Offsets) - parts_};
      offsets_["FaceConnectivityOffsets"] = {store_.CountRows(FacePoints.Ids)};
      offsets_["PolyhedronToFaceIdOffsets"] = {store_.CountRows(CellFaces.Ids)};
    }
    parts_ += std::ssize(parts);
  }
  for (DataSet part : parts) {
    if (!keepsPoints) store_.Append("Points", GetExplicitPoints(part).ConvertTo(plan_.PointType));
    if (!keepsCells) store_.Note("NumberOfPoints", {part.GetNumberOfPoints()});
    if (plan_.Kind == VtkKind::PolyData) {
      const SortedPolygonal sorted(part);
      part = sorted.Data;
      for (std::size_t kind = 0; kind < groups.size() && !keepsCells; ++kind)
        AddLists(groups[kind], CellPoints, sorted.Groups[kind]);
    } else if (!keepsCells) {
      AddCells(part);
    }
    fields_.AddPart(part.GetFields(), {part.GetNumberOfPoints(), part.GetNumberOfCells(), 0});
  }
}

void BlockWriter::AddGridStep(const DataSet& data, bool keepsPoints) {
  if (data.GetPieces().size() > 1) attempt_.Losses.insert("the boundaries of a grid's pieces");
  if (plan_.Kind == VtkKind::StructuredGrid && !keepsPoints) {
    offsets_["PointOffsets"] = {store_.Append("Points", GetExplicitPoints(data).ConvertTo(plan_.PointType),
                                              GetGridShape(attempt_, plan_.Extent, {}, 3))};
  }
  for (IdComponent axis = 0; axis < 3 && plan_.Kind == VtkKind::RectilinearGrid; ++axis) {
    const std::string name = AxisNames[AsSize(axis)];
    offsets_[name + "Offsets"] = {
        store_.Append(name, data.GetCoordinateSystem().GetAxis(axis).ConvertTo(plan_.PointType))};
  }
  fields_.AddPart(data.GetFields(), {data.GetNumberOfPoints(), data.GetNumberOfCells(), 0});
}

void BlockWriter::AddStep(const DataSet* given) {
  const DataSet data = given != nullptr ? *given : DataSet();
  fields_.StartStep(data.GetFields());
  if (plan_.Kind == VtkKind::Table) {
    const Id rows = data.GetFields().empty() ? 0 : data.GetField(0).GetNumberOfValues();
    store_.Note("NumberOfRows", {rows});
    return fields_.AddPart(data.GetFields(), {0, 0, rows});
  }
  if (const VtkKind own = GetVtkKind(data);
      own <= VtkKind::StructuredGrid && own != plan_.Kind && data.GetNumberOfPoints() > 0)
    attempt_.Losses.insert(
        fmt::format("the kind of a grid that changes with time, or is flat in x or y; it is written as {}",
                    KindNames[static_cast<std::size_t>(plan_.Kind)]));
  const bool keepsPoints = last_ && plan_.Kind > VtkKind::RectilinearGrid &&
                           last_->GetPieces() == data.GetPieces() &&
                           cont::HaveSameValues(GetExplicitPoints(*last_), GetExplicitPoints(data));
  plan_.Kind <= VtkKind::StructuredGrid ? AddGridStep(data, keepsPoints) : AddMeshStep(data, keepsPoints);
  for (const auto& [name, row] : offsets_) store_.NoteStep(name, row);
  if (attempt_.HasSteps()) last_.emplace().CopyStructure(data);
}

void BlockWriter::Finish() {
  const h5::Output& file = attempt_.File;
  const std::string& path = store_.GetPath();
  file.SetText(path, "Type", KindNames[static_cast<std::size_t>(plan_.Kind)]);
  file.SetValues(path, "Version", AsAttribute(ChooseVersion(plan_, attempt_)));
  const cont::GridExtent stored = GetStoredExtent(plan_.Extent);
  const auto setLattice = [&](const UniformGrid& grid, const char* origin, const char* spacing,
                              const char* direction) {
    file.SetValues(path, origin, cont::make_ArrayHandle({grid.Origin}));
    file.SetValues(path, spacing, cont::make_ArrayHandle({grid.Spacing}));
    file.SetValues(path, direction, AsAttribute(std::bit_cast<std::array<Float64, 9>>(grid.Direction)));
  };
  if (plan_.Kind == VtkKind::Image) {
    const bool isMoved = stored != cont::GridExtent{plan_.Lattice.Dimensions, plan_.Lattice.Start};
    file.SetValues(path, "WholeExtent", AsAttribute(GetExtentBounds(stored)));
    setLattice(isMoved ? GetStoredLattice(plan_.Lattice) : plan_.Lattice, "Origin", "Spacing", "Direction");
    if (isMoved) {
      file.SetValues(path, own::Extent,
                     AsAttribute(GetExtentBounds({plan_.Lattice.Dimensions, plan_.Lattice.Start})));
      setLattice(plan_.Lattice, own::Origin, own::Spacing, own::Direction);
    }
  } else if (plan_.Kind <= VtkKind::StructuredGrid) {
    file.SetValues(path, "Dimensions", cont::make_ArrayHandle({stored.PointDimensions}));
    if (stored != plan_.Extent) file.SetValues(path, own::Extent, AsAttribute(GetExtentBounds(plan_.Extent)));
  }
  store_.Finish();
  fields_.Finish();
}

}  // namespace vizlet::converters::detail::vtkhdf
