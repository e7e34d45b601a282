#include "converters/legacy/DataSetReader.h"

#include <algorithm>
#include <map>

#include <vizlet/cont/data/Validate.h>

#include "converters/VtkKind.h"
#include "converters/build/Polygonal.h"
#include "converters/build/Unread.h"
#include "converters/legacy/Legacy.h"

namespace vizlet::converters::detail {
namespace {

/// A tree lists each edge from the child to its parent.
enum class GraphKind { None, Graph, Tree };

/// A polyhedron stands among the cells as its face stream.
cont::UnknownCellSet MakeLegacyCells(Id points, const cont::ArrayHandle<UInt8>& shapes, const Lists& cells) {
  if (cells.GetCount() != shapes.GetNumberOfValues())
    Fail("there are {} cells, but {} CELL_TYPES", cells.GetCount(), shapes.GetNumberOfValues());
  if (std::ranges::count(shapes.ReadSpan(), CELL_SHAPE_POLYHEDRON) == 0)
    return MakeCells(points, shapes, cells);
  cont::ValidateOffsets(cells.Offsets, cells.Items.GetNumberOfValues(), "cell");
  const auto offsets = cells.Offsets.ReadPortal();
  const auto items = cells.Items.ReadPortal();
  FacesBuilder faces;
  ListsBuilder lists;
  for (Id cell = 0; const UInt8 shape : shapes.ReadSpan()) {
    const Id begin = offsets.Get(cell);
    const Id end = offsets.Get(++cell);
    const std::span<const Id> corners =
        faces.AddCell(items, begin, shape == CELL_SHAPE_POLYHEDRON ? end : begin);
    const auto own = lists.Items.insert(lists.Items.end(), corners.begin(), corners.end());
    std::sort(own, lists.Items.end());
    lists.Items.erase(std::unique(own, lists.Items.end()), lists.Items.end());
    for (Id i = begin; i < end && shape != CELL_SHAPE_POLYHEDRON; ++i) lists.Items.push_back(items.Get(i));
    lists.EndList();
  }
  return MakeCells(points, shapes, lists.Finish(), faces.Finish());
}

/// A table has as many rows as its first field. Field data without ROW_DATA may start with a short remark, so
/// fields that are both longer and more in number go first.
DataSet WithColumnsFirst(const DataSet& table) {
  std::map<Id, Id> counts;
  for (const Field& field : table.GetFields()) ++counts[field.GetNumberOfValues()];
  Id rows = counts.empty() ? 0 : table.GetField(0).GetNumberOfValues();
  for (const auto& [length, count] : counts) {
    if (length > rows && count > counts.at(rows)) rows = length;
  }
  if (counts.empty() || rows == table.GetField(0).GetNumberOfValues()) return table;
  DataSet sorted;
  for (const bool isColumn : {true, false}) {
    for (const Field& field : table.GetFields()) {
      if ((field.GetNumberOfValues() == rows) == isColumn) sorted.AddField(field);
    }
  }
  return sorted;
}

/// Reads one data set. Its sections may come in any order, so the mesh is put together at the end.
class LegacyDataSetReader {
public:
  LegacyDataSetReader(LegacyInput& input, VtkKind kind, GraphKind graph = GraphKind::None)
      : input_(input), kind_(kind), graph_(graph) {}

  DataSet Read(bool isBlock) {
    for (std::string_view keyword; !(keyword = input_.Keyword()).empty();) {
      if (isBlock && SameWord(keyword, "ENDCHILD")) return Finish();
      if (SameWord(keyword, "FIELD")) {
        input_.ReadFields(association_, data_);
      } else if (!(count_ && input_.ReadAttribute(keyword, association_, *count_, data_)) &&
                 !ReadCount(keyword) &&
                 !InContext(std::string(keyword.substr(0, 20)), [&] { return ReadGeometry(keyword); })) {
        Float64 number = 0;
        input_.FailHere(Quoted(keyword) + (ParseNumber(keyword, number)
                                               ? " is one value more than the count before it allows"
                                               : " is not a keyword that can stand here"));
      }
    }
    if (isBlock) Fail("the file is cut short before ENDCHILD");
    return Finish();
  }

private:
  bool ReadCount(std::string_view keyword) {
    const bool isGraph = graph_ != GraphKind::None;
    const bool ofPoints = SameWord(keyword, isGraph ? "VERTEX_DATA" : "POINT_DATA");
    if (kind_ == VtkKind::Table ? !SameWord(keyword, "ROW_DATA")
                                : !ofPoints && !SameWord(keyword, isGraph ? "EDGE_DATA" : "CELL_DATA"))
      return false;
    association_ = kind_ == VtkKind::Table ? Association::WholeDataSet
                   : ofPoints              ? Association::Points
                                           : Association::Cells;
    count_ = input_.Count();
    return true;
  }

  Vec3f_64 ReadTriple() {
    return {input_.Number<Float64>(), input_.Number<Float64>(), input_.Number<Float64>()};
  }

  /// Refuses a second section of one kind, which would silently replace the first.
  template <std::copyable T>
  void SetOnce(std::optional<T>& section, const T& value) {
    if (section) Fail("the section comes twice");
    section = value;
  }

  bool ReadGraph(std::string_view keyword) {
    if (SameWord(keyword, "VERTICES")) {
      input_.Count();
    } else if (SameWord(keyword, "EDGES")) {
      SetOnce(groups_[Lines], input_.ReadEdges(input_.Count(), graph_ == GraphKind::Tree));
    } else if (SameWord(keyword.substr(0, 8), "LATTICE_")) {
      AddFileField(data_,
                   {std::string(keyword), Association::WholeDataSet, cont::make_ArrayHandle({ReadTriple()})});
    } else {
      return false;
    }
    return true;
  }

  bool ReadGeometry(std::string_view keyword) {
    const auto is = [&](bool applies, std::string_view name) { return applies && SameWord(keyword, name); };
    const bool isGrid = kind_ <= VtkKind::StructuredGrid;
    const bool isImage = kind_ == VtkKind::Image;
    const Id pointCount = points_ ? points_->GetNumberOfValues() : 0;
    if (is(kind_ >= VtkKind::StructuredGrid && kind_ != VtkKind::Table, "POINTS")) {
      SetOnce(points_, input_.ReadArray(input_.Count(), 3));
    } else if (is(isGrid, "DIMENSIONS") || is(isGrid, "EXTENT")) {
      std::array<Int32, 6> bounds{};
      const bool isExtent = SameWord(keyword, "EXTENT");
      for (std::size_t side = 0; side < bounds.size(); ++side) {
        if (isExtent) bounds[side] = input_.Number<Int32>();
        if (!isExtent && side % 2 == 1) bounds[side] = static_cast<Int32>(input_.Count(INT32_MAX) - 1);
      }
      SetOnce(extent_, MakeExtent(bounds));
    } else if (is(isImage, "ORIGIN")) {
      grid_.Origin = ReadTriple();
    } else if (is(isImage, "SPACING") || is(isImage, "ASPECT_RATIO")) {
      grid_.Spacing = ReadTriple();
    } else if (is(kind_ == VtkKind::StructuredGrid, "BLANKING")) {
      SetOnce(visible_, input_.ReadArray(input_.Count(), 1));
    } else if (graph_ != GraphKind::None) {
      return ReadGraph(keyword);
    } else if (is(kind_ == VtkKind::UnstructuredGrid, "CELLS")) {
      SetOnce(groups_[0], input_.ReadCells(pointCount));
    } else if (is(kind_ == VtkKind::UnstructuredGrid, "CELL_TYPES")) {
      SetOnce(shapes_, input_.ReadIntegers(input_.Count(), ScalarType::UInt8).GetComponents<UInt8>());
    } else if (kind_ == VtkKind::RectilinearGrid) {
      const std::size_t axis = std::string_view("XYZxyz").find(keyword[0]);
      if (axis == std::string_view::npos || !SameWord(keyword.substr(1), "_COORDINATES")) return false;
      SetOnce(axes_[axis % 3], input_.ReadArray(input_.Count(), 1));
    } else {
      const auto* group = std::ranges::find_if(
          LegacyGroupKeywords, [&](const char* name) { return is(kind_ == VtkKind::PolyData, name); });
      if (group == std::end(LegacyGroupKeywords)) return false;
      SetOnce(groups_[AsSize(group - std::begin(LegacyGroupKeywords))], input_.ReadCells(pointCount));
    }
    return true;
  }

  template <std::copyable T>
  static const T& Need(const std::optional<T>& section, std::string_view keyword) {
    if (!section) Fail("{} is missing; the file may be cut short", keyword);
    return *section;
  }

  cont::CoordinateSystem MakeGridCoordinates(const cont::GridExtent& extent) {
    if (kind_ == VtkKind::StructuredGrid) return {PointsName, Need(points_, "POINTS")};
    if (kind_ == VtkKind::Image) {
      grid_.Dimensions = extent.PointDimensions;
      grid_.Start = extent.Start;
      return {PointsName, grid_};
    }
    const auto axis = [&](IdComponent index) -> UnknownArrayHandle {
      // VTK gives an empty grid a number on each axis.
      if (extent.PointDimensions[index] == 0) return {ScalarType::Float64, 1};
      const std::string keyword = fmt::format("{}_COORDINATES", "XYZ"[index]);
      const UnknownArrayHandle& places = Need(axes_[AsSize(index)], keyword);
      if (places.GetNumberOfValues() != extent.PointDimensions[index])
        Fail("{} has {} values, but DIMENSIONS says {}", keyword, places.GetNumberOfValues(),
             extent.PointDimensions[index]);
      return places;
    };
    return {PointsName, axis(0), axis(1), axis(2)};
  }

  DataSet MakeMesh() {
    if (kind_ <= VtkKind::StructuredGrid) {
      const cont::GridExtent& extent = Need(extent_, "DIMENSIONS");
      return {cont::UnknownCellSet(extent), MakeGridCoordinates(extent)};
    }
    const UnknownArrayHandle& points = Need(points_, "POINTS");
    const auto group = [&](std::size_t index) { return groups_[index].value_or(Lists()); };
    if (kind_ == VtkKind::PolyData) return MakePolygonal(points, {group(0), group(1), group(2), group(3)});
    const auto shapes =
        shapes_ || group(0).GetCount() > 0 ? Need(shapes_, "CELL_TYPES") : cont::ArrayHandle<UInt8>();
    return {MakeLegacyCells(points.GetNumberOfValues(), shapes, group(0)), {PointsName, points}};
  }

  /// BLANKING has 0 for each point that is hidden.
  void HideBlanked(const UnknownArrayHandle& visible) {
    const Id points = data_.GetNumberOfPoints();
    if (visible.GetNumberOfValues() != points)
      Fail("BLANKING has {} values for {} points", visible.GetNumberOfValues(), points);
    cont::Validate(data_);
    cont::ArrayHandle<UInt8> flags = data_.GetGhostFlags(Association::Points);
    if (flags.GetNumberOfValues() == 0) flags.AllocateAndFill(points, 0);
    const auto values = visible.ConvertTo(ScalarType::Float64).GetComponents<Float64>();
    for (UInt8* flag = flags.WriteSpan().data(); const Float64 value : values.ReadSpan()) {
      if (value == 0) *flag |= cont::HiddenPointBit;
      ++flag;
    }
    data_.AddPointField(cont::GhostFieldName, flags);
  }

  DataSet Finish() {
    if (kind_ == VtkKind::Table) return count_ ? data_ : WithColumnsFirst(data_);
    const DataSet mesh = MakeMesh();
    data_.SetCellSet(mesh.GetCellSet());
    data_.AddCoordinateSystem(mesh.GetCoordinateSystem());
    data_.SetPolygonal(mesh.IsPolygonal());
    KeepLonePointCell(data_);
    if (visible_) HideBlanked(*visible_);
    return data_;
  }

  LegacyInput& input_;
  VtkKind kind_;
  GraphKind graph_;
  DataSet data_;
  Association association_ = Association::WholeDataSet;
  std::optional<Id> count_;

  std::optional<UnknownArrayHandle> points_;
  std::optional<UnknownArrayHandle> visible_;
  std::optional<cont::GridExtent> extent_;
  UniformGrid grid_;
  std::array<std::optional<UnknownArrayHandle>, 3> axes_;
  std::array<std::optional<Lists>, 4> groups_;
  std::optional<cont::ArrayHandle<UInt8>> shapes_;
};

}  // namespace

std::optional<DataSet> ReadLegacyDataSet(LegacyInput& input, std::string_view kind, bool isBlock) {
  const auto is = [&](const char* name) { return SameWord(kind, name); };
  if (const auto* found = std::ranges::find_if(LegacyKindNames, is); found != std::end(LegacyKindNames))
    return LegacyDataSetReader(input, static_cast<VtkKind>(found - std::begin(LegacyKindNames)))
        .Read(isBlock);
  if (!is("DIRECTED_GRAPH") && !is("UNDIRECTED_GRAPH") && !is("MOLECULE") && !is("TREE")) return std::nullopt;
  LeaveUnread("a graph as such; its edges are lines");
  return LegacyDataSetReader(input, VtkKind::PolyData, is("TREE") ? GraphKind::Tree : GraphKind::Graph)
      .Read(isBlock);
}

}  // namespace vizlet::converters::detail
