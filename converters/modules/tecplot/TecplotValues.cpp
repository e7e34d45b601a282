#include "converters/modules/tecplot/TecplotValues.h"

#include <algorithm>
#include <numeric>

#include <vizlet/exec/CellFace.h>

#include "converters/modules/common/CellsBuilder.h"
#include "converters/modules/common/FaceCells.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// A zone's numbers, among which `3*0.5` stands for three.
class ZoneNumbers {
public:
  ZoneNumbers(const InputFile& file, std::string_view data)
      : file_(file),
        at_(data.data()),
        end_(at_ + data.size()),
        released_(at_),
        // Repeats can make many values of few bytes, but not a whole grid's.
        most_(data.find('*') == data.npos ? std::ssize(data) : 100 * std::ssize(file.GetBytes())) {}

  /// Call it before allocating.
  void CheckRoom(Id count) {
    if ((most_ -= count) < 0)
      Fail("it has too few values for the counts in its header; the file is cut short or a count is wrong");
  }

  bool AtEnd() {
    while (at_ != end_ && (IsTecplotGap(*at_) || *at_ == '#'))
      at_ = *at_ == '#' ? std::find_if(at_, end_, [](char c) { return c == '\n' || c == '\r'; }) : at_ + 1;
    return at_ == end_ && repeats_ == 0;
  }

  template <Arithmetic T>
  T Next() {
    T value{};
    if (repeats_ == 0) {
      if (AtEnd()) FailHere("the values end too early; the file is cut short or a count is wrong");
      if (AsSize(at_ - released_) > InputFile::Window) file_.Release({std::exchange(released_, at_), at_});
      const auto [stop, error] = std::from_chars(at_, end_, value);
      if (error == std::errc() && (stop == end_ || IsTecplotGap(*stop))) {
        at_ = stop;
        return value;
      }
      TakeWord(stop);
    }
    --repeats_;
    if (!ParseNumber(word_, value)) FailHere(ExplainBadNumber(word_, cont::ScalarTypeOf<T>()));
    return value;
  }

  std::vector<Int32> Integers(Id count) {
    CheckRoom(count);
    std::vector<Int32> values(AsSize(count));
    for (Int32& value : values) value = Next<Int32>();
    return values;
  }

  Id CountRest() const {
    ZoneNumbers ahead = *this;
    Id count = 0;
    for (; !ahead.AtEnd(); count += std::exchange(ahead.repeats_, 0)) ahead.TakeWord(ahead.at_);
    return count;
  }

  [[noreturn]] void FailHere(const std::string& cause) const {
    Fail("line {}: {}", file_.GetLine(at_), cause);
  }

private:
  /// `stop` is where a number that starts the word ends.
  void TakeWord(const char* stop) {
    // Columns of fixed width leave no blank before a minus.
    const bool isJoined =
        stop != end_ && *stop == '-' && std::string_view(at_, stop).find_first_of("eE") != word_.npos;
    word_ = {at_, isJoined ? stop : std::find_if(at_, end_, IsTecplotGap)};
    at_ += word_.size();
    repeats_ = 1;
    const std::size_t star = word_.find('*');
    Int32 repeats = 0;
    if (star == word_.npos || !ParseNumber(word_.substr(0, star), repeats) || repeats < 1) return;
    repeats_ = repeats;
    word_.remove_prefix(star + 1);
  }

  const InputFile& file_;
  const char* at_;
  const char* end_;
  const char* released_;
  Id most_;
  std::string_view word_;
  Id repeats_ = 0;
};

/// Faces that grow one at a time, each of one cell.
struct OwnedFaces {
  /// Adds a face without its repeated corners, unless fewer than three are left.
  void Add(std::vector<Int32> corners, Int32 cell) {
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.back() == corners.front()) corners.pop_back();
    if (corners.size() < 3 || (corners.size() == 4 && (corners[0] == corners[2] || corners[1] == corners[3])))
      return;
    Points.insert(Points.end(), corners.begin(), corners.end());
    Offsets.push_back(static_cast<Int32>(Points.size()));
    Owners.push_back(cell);
  }

  void AddAll(UInt8 shape, std::span<const Int32> nodes, Int32 cell) {
    for (IdComponent face = 0; face < exec::detail::FaceCount(shape); ++face) {
      std::vector<Int32> corners(AsSize(exec::detail::FaceSize(shape, face)));
      for (IdComponent i = 0; Int32 & corner : corners)
        corner = nodes[AsSize(exec::detail::FacePoint(shape, face, i++))];
      Add(std::move(corners), cell);
    }
  }

  std::vector<Int32> Offsets = {0}, Points, Owners;
};

std::vector<Int32> WithoutRepeats(std::span<const Int32> nodes) {
  std::vector<Int32> distinct;
  for (const Int32 node : nodes) {
    if (std::ranges::count(distinct, node) == 0) distinct.push_back(node);
  }
  return distinct;
}

/// A zone has one type of element, so it holds simpler ones by repeating nodes. Nothing if it has none, or if
/// some are no solids at all.
std::optional<cont::UnknownCellSet> CollapseBricks(std::span<const Int32> nodes, Id pointCount) {
  bool hasRepeats = false;
  for (std::size_t at = 0; at < nodes.size() && !hasRepeats; ++at)
    hasRepeats = std::ranges::count(nodes.subspan(at / 8 * 8, at % 8), nodes[at]) > 0;
  if (!hasRepeats) return {};
  OwnedFaces faces;
  Int32 cell = 0;
  for (; !nodes.empty(); nodes = nodes.subspan(8), ++cell) {
    const std::vector<Int32> distinct = WithoutRepeats(nodes.first(8));
    const std::size_t before = faces.Owners.size();
    const bool isTetrahedron =
        distinct.size() == 4 && !std::ranges::equal(nodes.first(4), nodes.subspan(4, 4));
    isTetrahedron ? faces.AddAll(CELL_SHAPE_TETRA, distinct, cell)
                  : faces.AddAll(CELL_SHAPE_HEXAHEDRON, nodes, cell);
    if (faces.Owners.size() < before + 4) return {};
  }
  return BuildCellsOfFaces({faces.Offsets, faces.Points, faces.Owners, {}}, pointCount, cell);
}

cont::UnknownCellSet ReadElements(ZoneNumbers& numbers, const TecplotZone& zone) {
  const IdComponent size = CellShapePointCount(zone.Shape);
  std::vector<Int32> nodes = numbers.Integers(zone.Elements * size);
  CountFromZero(nodes, zone.Nodes);
  if (zone.Shape == CELL_SHAPE_QUAD) {
    CellsBuilder cells(zone.Nodes);
    for (std::span<Int32> rest = nodes; !rest.empty(); rest = rest.subspan(4)) {
      Int32 own[4];
      const Id kept = std::unique_copy(rest.data(), rest.data() + 4, own) - own;
      const bool isTriangle = kept - (own[kept - 1] == own[0] ? 1 : 0) == 3;
      isTriangle ? cells.Add(CELL_SHAPE_TRIANGLE, {own, 3}) : cells.Add(CELL_SHAPE_QUAD, rest.first(4));
    }
    return cells.Finish();
  }
  if (const auto mixed =
          zone.Shape == CELL_SHAPE_HEXAHEDRON ? CollapseBricks(nodes, zone.Nodes) : std::nullopt)
    return *mixed;
  cont::CellSetSingleType<> cells;
  cells.Fill(zone.Nodes, zone.Shape, size, cont::make_ArrayHandleMove(std::move(nodes)));
  return cells;
}

/// The element on one side of each face, from 0. Other zones' and none are negative.
std::vector<Int32> ReadSides(ZoneNumbers& numbers, const TecplotZone& zone) {
  std::vector<Int32> cells = numbers.Integers(zone.Faces);
  for (Int32& cell : cells) {
    if (cell > zone.Elements) Fail("a face has the element {}, but there are {}", cell, zone.Elements);
    cell = std::max(cell, 0) - 1;
  }
  return cells;
}

/// Follows each polygon's edges round it. Files differ in which way an edge runs, so either end may join.
cont::UnknownCellSet ChainEdges(const MeshFaces& edges, const TecplotZone& zone) {
  std::vector<std::vector<std::pair<Int32, Int32>>> sides(AsSize(zone.Elements));
  for (std::size_t edge = 0; edge < edges.Owners.size(); ++edge) {
    const Int32 from = edges.Points[2 * edge], to = edges.Points[2 * edge + 1];
    if (edges.Owners[edge] >= 0) sides[AsSize(edges.Owners[edge])].emplace_back(from, to);
    if (edges.Neighbours[edge] >= 0) sides[AsSize(edges.Neighbours[edge])].emplace_back(to, from);
  }
  CellsBuilder cells(zone.Nodes);
  std::vector<Int32> ring;
  for (Id cell = 1; auto& own : sides) {
    ring.clear();
    for (auto side = own.begin(); side != own.end(); ++side) {
      const Int32 end = ring.empty() ? side->first : side[-1].second;
      const auto next =
          std::find_if(side, own.end(), [&](const auto& e) { return e.first == end || e.second == end; });
      if (next == own.end()) break;
      std::iter_swap(side, next);
      if (side->first != end) std::swap(side->first, side->second);
      ring.push_back(end);
    }
    if (ring.size() < 3 || ring.size() != own.size() || own.back().second != ring[0])
      Fail("the faces of element {} do not make one polygon", cell);
    cells.Add(SimplestShape(CELL_SHAPE_POLYGON, static_cast<IdComponent>(ring.size())), ring);
    ++cell;
  }
  return cells.Finish();
}

cont::UnknownCellSet ReadFaces(ZoneNumbers& numbers, const TecplotZone& zone) {
  const bool isSolid = zone.Shape == CELL_SHAPE_POLYHEDRON;
  if (zone.Elements > zone.Faces) Fail("it has {} elements, but only {} faces", zone.Elements, zone.Faces);
  std::vector<Int32> offsets = {0};
  for (const Int32 size : numbers.Integers(isSolid ? zone.Faces : 0)) {
    if (size < 3 || size > std::numeric_limits<Int32>::max() - offsets.back())
      Fail("a face has {} nodes", size);
    offsets.push_back(offsets.back() + size);
  }
  std::vector<Int32> nodes = numbers.Integers(isSolid ? offsets.back() : 2 * zone.Faces);
  CountFromZero(nodes, zone.Nodes);
  const std::vector<Int32> left = ReadSides(numbers, zone), right = ReadSides(numbers, zone);
  const MeshFaces faces{offsets, nodes, left, right};
  return isSolid ? BuildCellsOfFaces(faces, zone.Nodes, zone.Elements) : ChainEdges(faces, zone);
}

}  // namespace

TecplotValues ReadTecplotValues(const TecplotFile& file, Id index) {
  const TecplotZone& zone = file.Zones[AsSize(index)];
  ZoneNumbers numbers(file.File, zone.Data);
  const Id stored = std::ranges::count(zone.Variables, index, &TecplotZone::Variable::Zone);
  TecplotValues values{std::vector<UnknownArrayHandle>(zone.Variables.size()), {}};
  Id points = zone.Nodes, cells = zone.Elements;
  if (zone.Shape == CELL_SHAPE_EMPTY) {
    Id3 size = zone.Size;
    if (size[0] == 0)
      size[0] =
          std::max<Id>((numbers.CountRest() + stored - 1) / std::max<Id>(stored, 1) / size[1] / size[2], 1);
    if (const Vec3f_64 reals(size); reals[0] * reals[1] * reals[2] > 0x1p40)
      Fail("it cannot have {} by {} by {} nodes", size[0], size[1], size[2]);
    values.Cells = cont::UnknownCellSet(cont::GridExtent{.PointDimensions = size});
    points = values.Cells.GetNumberOfPoints();
    cells = values.Cells.GetNumberOfCells();
  }
  std::vector<std::span<Float64>> columns;
  for (std::size_t variable = 0; variable < zone.Variables.size(); ++variable) {
    if (zone.Variables[variable].Zone != index) continue;
    const Id count = zone.Variables[variable].IsOnCells ? cells : points;
    numbers.CheckRoom(count);
    const NewArray array(ScalarType::Float64, count);
    values.Variables[variable] = array.Array;
    columns.emplace_back(array.As<Float64>(), AsSize(count));
  }
  for (std::size_t point = 0; zone.IsByPoint && stored > 0 && point < AsSize(points); ++point) {
    for (const std::span<Float64> column : columns) column[point] = numbers.Next<Float64>();
  }
  for (const std::span<Float64> column : std::span(columns).first(zone.IsByPoint ? 0 : columns.size())) {
    for (Float64& value : column) value = numbers.Next<Float64>();
  }
  if (zone.Shape != CELL_SHAPE_EMPTY && zone.ElementsZone == index) {
    if (points > 100 * std::ssize(file.File.GetBytes())) Fail("the file is too short for {} nodes", points);
    const bool hasFaces = zone.Shape == CELL_SHAPE_POLYGON || zone.Shape == CELL_SHAPE_POLYHEDRON;
    values.Cells = hasFaces ? ReadFaces(numbers, zone) : ReadElements(numbers, zone);
  }
  if (!numbers.AtEnd() && !zone.HasConnections)
    numbers.FailHere("more follows than the counts in the zone's header and the variables account for");
  return values;
}

}  // namespace vizlet::converters::detail
