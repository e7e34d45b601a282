#include <algorithm>
#include <optional>

#include <vizlet/cont/Validate.h>

#include "converters/Vtk.h"
#include "converters/detail/Polygonal.h"
#include "converters/legacy/Input.h"
#include "converters/legacy/Legacy.h"

namespace vizlet::converters::detail {
namespace {

/// Takes "ASCII" or "BINARY" where it stands before the data, and says which it was.
std::optional<bool> AcceptEncoding(Scanner& scanner) {
  Scanner ahead = scanner;
  const bool binary = ahead.Accept("BINARY");
  if (!binary && !ahead.Accept("ASCII")) return {};
  if (const std::string_view next = LegacyInput(ahead, binary).Keyword();
      !SameWord(next, "DATASET") && !SameWord(next, "FIELD"))
    return {};
  scanner = ahead;
  return binary;
}

/// The encoding, after a title that may be missing or follow empty lines.
bool ReadEncoding(Scanner& scanner) {
  Scanner afterTitle = scanner;
  afterTitle.Line();
  Scanner afterText = scanner;
  afterText.AtEnd();
  afterText.Line();
  for (Scanner place : {afterTitle, scanner, afterText}) {
    if (const std::optional<bool> binary = AcceptEncoding(place)) {
      scanner = place;
      return *binary;
    }
  }
  afterTitle.Word();
  afterTitle.FailHere("a title should be followed by ASCII or BINARY, and then DATASET");
}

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

/// Reads one data set. Its sections may come in any order, so the mesh is put together at the end.
class LegacyDataSetReader {
public:
  LegacyDataSetReader(LegacyInput& input, VtkKind kind) : input_(input), kind_(kind) {}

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
    const bool ofPoints = SameWord(keyword, "POINT_DATA");
    if (kind_ == VtkKind::Table ? !SameWord(keyword, "ROW_DATA")
                                : !ofPoints && !SameWord(keyword, "CELL_DATA"))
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
    const auto axis = [&](IdComponent index) {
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

  DataSet Finish() {
    if (kind_ == VtkKind::Table) return data_;
    const DataSet mesh = MakeMesh();
    data_.SetCellSet(mesh.GetCellSet());
    data_.AddCoordinateSystem(mesh.GetCoordinateSystem());
    data_.SetPolygonal(mesh.IsPolygonal());
    KeepLonePointCell(data_);
    return data_;
  }

  LegacyInput& input_;
  VtkKind kind_;
  DataSet data_;
  Association association_ = Association::WholeDataSet;
  std::optional<Id> count_;

  std::optional<UnknownArrayHandle> points_;
  std::optional<cont::GridExtent> extent_;
  UniformGrid grid_;
  std::array<std::optional<UnknownArrayHandle>, 3> axes_;
  std::array<std::optional<Lists>, 4> groups_;
  std::optional<cont::ArrayHandle<UInt8>> shapes_;
};

DataTree ReadLegacyTree(Scanner& scanner, Id depth, Id& blocks);

/// Each block is a whole file of its own, between CHILD and ENDCHILD.
DataTree ReadLegacyBlocks(LegacyInput& input, Id depth, Id& blocks) {
  if (depth >= MostNesting) Fail("its blocks nest deeper than the limit of {}", MostNesting);
  DataSet fields;
  if (input.Accept("FIELD")) input.ReadFields(Association::WholeDataSet, fields);
  if (!input.Accept("CHILDREN")) input.FailHere("CHILDREN is missing");
  DataTree tree;
  for (Id left = input.Count(MostBlocks); left > 0; --left) {
    if (++blocks > MostBlocks) Fail("it has more than the limit of {} blocks", MostBlocks);
    if (!input.Accept("CHILD")) input.FailHere("a CHILD is missing; the file may be cut short");
    input.Number<Int32>();
    const std::string_view line = input.Line();
    DataTree& block = tree.Blocks.emplace_back(
        input.Accept("ENDCHILD") ? DataTree() : ReadLegacyTree(input, depth + 1, blocks));
    const std::size_t open = line.find('[');
    if (open != std::string_view::npos) block.Name = line.substr(open + 1, line.rfind(']') - open - 1);
  }
  if (input.Accept("FIELD")) input.ReadFields(Association::WholeDataSet, fields);
  tree.Fields = fields.GetFields();
  if (depth > 0 ? !input.Accept("ENDCHILD") : !input.Keyword().empty())
    input.FailHere("the blocks do not end where their count says");
  return tree;
}

DataTree ReadLegacyTree(Scanner& scanner, Id depth, Id& blocks) {
  if (!scanner.Accept("#") || !scanner.Accept("vtk") || !scanner.Accept("DataFile"))
    Fail(R"(it does not start with "# vtk DataFile Version", or with XML)");
  scanner.Accept("Version");
  Float64 version = 0;
  ParseNumber(scanner.WordOnLine(), version);
  scanner.Line();
  const bool binary = ReadEncoding(scanner);
  LegacyInput input(scanner, binary);
  // Field data without a DATASET is a table.
  const bool isTable = SameWord(LegacyInput(input).Keyword(), "FIELD");
  if (!isTable) input.Keyword();
  const std::string_view name = isTable ? "TABLE" : input.Word();

  DataTree tree;
  const auto* kind =
      std::ranges::find_if(LegacyKindNames, [&](const char* known) { return SameWord(name, known); });
  if (kind != std::end(LegacyKindNames)) {
    DataSet data =
        LegacyDataSetReader(input, static_cast<VtkKind>(kind - std::begin(LegacyKindNames))).Read(depth > 0);
    if (version < 4) RenameGhostLevels(data);
    tree.Leaf = version < 5.1 ? RenumberHigherOrderHexahedra(data) : data;
  } else if (SameWord(name, "MULTIBLOCK") || SameWord(name, "MULTIPIECE") || SameWord(name, "PARTITIONED")) {
    tree = ReadLegacyBlocks(input, depth, blocks);
  } else {
    input.FailHere(Quoted(name) + " is not a kind of data set that can be read");
  }
  scanner = static_cast<Scanner&>(input);
  return tree;
}

}  // namespace

DataTree ReadLegacy(const InputFile& file) {
  Scanner scanner(file, file.GetText());
  Id blocks = 0;
  return ReadLegacyTree(scanner, 0, blocks);
}

}  // namespace vizlet::converters::detail
