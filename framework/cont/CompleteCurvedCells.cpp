// Each cell lists the middles of its four-sided faces, those that it has and those that it lacks, under the
// face's corners. Sorting brings a face's entries together, and the first of them gives the point to all.
#include <algorithm>
#include <array>

#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/CurvedPoints.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/Offsets.h>
#include <vizlet/cont/array/detail/Sort.h>
#include <vizlet/cont/data/CellSetExplicit.h>
#include <vizlet/core/CellTypes.h>

namespace vizlet::cont {
namespace {

/// A node in the middle of a face or, without corners, of the cell.
struct MiddleNode {
  Vec3f_64 At;
  std::vector<IdComponent> Corners;
};

/// The type that has all middles, which are its nodes from `FirstMiddle` on.
struct Completion {
  UInt8 Shape = CELL_SHAPE_EMPTY;
  IdComponent FirstMiddle = 0;
  std::vector<MiddleNode> Middles = {};
};

const Completion& GetCompletion(UInt8 shape) {
  static const Completion none;
  static const Completion quad{28, 8, {{{0.5, 0.5, 0}, {0, 1, 2, 3}}}};
  static const Completion pyramid{74, 13, quad.Middles};
  static const Completion wedge{
      32,
      15,
      {{{0.5, 0, 0.5}, {0, 1, 3, 4}}, {{0.5, 0.5, 0.5}, {1, 2, 4, 5}}, {{0, 0.5, 0.5}, {0, 2, 3, 5}}}};
  static const Completion brick{29,
                                20,
                                {{{0, 0.5, 0.5}, {0, 3, 4, 7}},
                                 {{1, 0.5, 0.5}, {1, 2, 5, 6}},
                                 {{0.5, 0, 0.5}, {0, 1, 4, 5}},
                                 {{0.5, 1, 0.5}, {2, 3, 6, 7}},
                                 {{0.5, 0.5, 0}, {0, 1, 2, 3}},
                                 {{0.5, 0.5, 1}, {4, 5, 6, 7}},
                                 {Vec3f_64(0.5), {}}}};
  // clang-format off
  switch (shape) {
    case 23: case 28: return quad;
    case 27: case 37: return pyramid;
    case 26: case 32: return wedge;
    case 25: case 29: case 33: return brick;
    default: return none;
  }
  // clang-format on
}

/// How many nodes a cell of this type gains.
IdComponent CountLacking(UInt8 shape) {
  const Completion& full = GetCompletion(shape);
  return Max(
      full.FirstMiddle + static_cast<IdComponent>(full.Middles.size()) - GetCellTypeInfo(shape).PointCount,
      0);
}

struct MiddleEntry {
  /// The sorted corners. The middle of a cell has a key of its own.
  std::array<Id, 4> Key;
  bool IsLacking;
  Id Cell;
  IdComponent Middle;

  auto operator<=>(const MiddleEntry&) const = default;  // NOLINT(modernize-use-nullptr)
};

/// Fills in the lacking nodes of `points`, and returns the places of those that are new.
std::vector<CellPlace> NumberMiddles(std::span<const UInt8> oldShapes, const Id* offsets, Id* points,
                                     Id firstNew) {
  std::vector<MiddleEntry> listed;
  for (Id cell = 0; const UInt8 shape : oldShapes) {
    const Completion& full = GetCompletion(shape);
    for (IdComponent middle = 0; const MiddleNode& node : full.Middles) {
      std::array<Id, 4> key{-1, -1, -1, cell};
      std::ranges::transform(node.Corners, key.begin(),
                             [&](Id corner) { return points[offsets[cell] + corner]; });
      std::ranges::sort(key);
      listed.push_back({key, full.FirstMiddle + middle >= GetCellTypeInfo(shape).PointCount, cell, middle});
      ++middle;
    }
    ++cell;
  }
  const ArrayHandle<MiddleEntry> sorted = make_ArrayHandleMove(std::move(listed));
  detail::SortAlgorithms::Sort(DeviceAdapterTagAny{}, sorted, std::less{});
  const std::span<const MiddleEntry> entries = sorted.ReadSpan();
  std::vector<CellPlace> places;
  Id point = -1;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const MiddleEntry& entry = entries[i];
    const Completion& full = GetCompletion(oldShapes[static_cast<std::size_t>(entry.Cell)]);
    Id& node = points[offsets[entry.Cell] + full.FirstMiddle + entry.Middle];
    if (i == 0 || entry.Key != entries[i - 1].Key) {
      point = entry.IsLacking ? firstNew + std::ssize(places) : node;
      if (entry.IsLacking)
        places.push_back({entry.Cell, full.Middles[static_cast<std::size_t>(entry.Middle)].At});
    }
    if (entry.IsLacking) node = point;
  }
  return places;
}

}  // namespace

DataSet CompleteCurvedCells(const DataSet& mesh) {
  if (!HasCurvedCells(mesh)) return mesh;
  const UnknownCellSet& cells = mesh.GetCellSet();
  if (std::ranges::none_of(cells.GetShapeCounts(), CountLacking, &ShapeCount::Shape)) return mesh;
  const Id count = cells.GetNumberOfCells();
  const ArrayHandle<UInt8> oldShapes = cells.GetShapes();
  const ArrayHandleIndices oldOffsets = cells.GetOffsets();
  const ArrayHandleIndices oldPoints = cells.GetConnectivity();
  const exec::IndexLists old{oldOffsets.ReadPortal(), oldPoints.ReadPortal()};

  const auto shapes = AllocateArrayHandle<UInt8>(count);
  ArrayHandle<Id> offsets;
  offsets.AllocateAndFill(count + 1, 0);
  Id* const offset = offsets.WriteSpan().data();
  ForEachRange(
      count, [&, from = oldShapes.ReadSpan().data(), to = shapes.WriteSpan().data()](Id begin, Id end) {
        for (Id cell = begin; cell < end; ++cell) {
          const IdComponent lacking = CountLacking(from[cell]);
          to[cell] = lacking > 0 ? GetCompletion(from[cell]).Shape : from[cell];
          offset[cell] =
              lacking > 0 ? GetCellTypeInfo(from[cell]).PointCount + lacking : old.GetNumberOfIndices(cell);
        }
      });
  const auto points = AllocateArrayHandle<Id>(CountsToOffsets(offsets.WriteSpan()));
  Id* const point = points.WriteSpan().data();
  ForEachRange(count, [&](Id begin, Id end) {
    for (Id cell = begin; cell < end; ++cell) {
      const Id kept = std::min<Id>(old.GetNumberOfIndices(cell), offset[cell + 1] - offset[cell]);
      for (Id i = 0; i < kept; ++i) point[offset[cell] + i] = old.Indices.Get(old.Offsets.Get(cell) + i);
    }
  });
  const DataSet added = MakeCurvedPoints(
      mesh,
      make_ArrayHandleMove(NumberMiddles(oldShapes.ReadSpan(), offset, point, mesh.GetNumberOfPoints())));

  DataSet output = mesh;
  output.SetPieces({});
  const CoordinateSystem& coordinates = mesh.GetCoordinateSystem();
  output.AddCoordinateSystem(coordinates.GetName(),
                             Concatenate(std::array{coordinates.GetData().Freeze(),
                                                    added.GetCoordinateSystem().GetData().Freeze()}));
  for (const Field& field : added.GetFields()) {
    const UnknownArrayHandle own = mesh.GetPointField(field.GetName()).GetData();
    const UnknownArrayHandle more = field.GetData();
    if (field.GetComponentType() == ScalarType::String) {
      std::vector<std::string> texts(own.GetStrings().begin(), own.GetStrings().end());
      texts.insert(texts.end(), more.GetStrings().begin(), more.GetStrings().end());
      output.AddField(field.WithData(UnknownArrayHandle(std::move(texts), field.GetNumberOfComponents())));
    } else {
      output.AddField(field.WithData(Concatenate(std::array{own, more})));
    }
  }
  CellSetExplicit<> completed;
  completed.Fill(mesh.GetNumberOfPoints() + added.GetNumberOfPoints(), shapes, points, offsets,
                 cells.GetPolyhedronFaces());
  output.SetCellSet(completed);
  return output;
}

}  // namespace vizlet::cont
