// The `koch` filter, and the `polygon` source that gives it something to work on.
#include <numbers>

#include <vizlet/vizlet.h>

#include "WorkletSplitSegments.h"

namespace vizlet::segments {
namespace {

using cont::ArrayHandle;

/// Replaces a segment's middle third with two sides of a triangle on its right.
struct KochStep : WorkletSplitSegments<4> {
  using ControlSignature = void(SegmentsIn, FieldOut);
  using ExecutionSignature = _2(FirstPoint<_1>, SecondPoint<_1>, Frame, VisitIndex);

  VIZLET_EXEC Vec<Vec2f_64, 2> operator()(const Vec2f_64& first, const Vec2f_64& second,
                                          const SegmentFrame& frame, IdComponent part) const {
    const Vec<Vec2f_64, 5> corners(first, frame({1.0 / 3, 0}), frame({0.5, std::numbers::sqrt3 / 6}),
                                   frame({2.0 / 3, 0}), second);
    return {corners[part], corners[part + 1]};
  }
};

/// Emits the segments of lines, and the outlines of faces.
struct ListSegments : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint places, EmitOut ends, EmitOut pointIds,
                                EmitOut cellIds);
  using ExecutionSignature = void(InputIndex, CellShape, PointIndices, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id cell, auto shape, const auto& ids, const auto& places, auto& ends,
                              auto& pointIds, auto& cellIds) const {
    const IdComponent count = ids.GetNumberOfComponents();
    const auto corner = [&](IdComponent i) { return shape.Id == CELL_SHAPE_PIXEL ? SwapFarCorners(i) : i; };
    for (IdComponent i = 0; i < (shape.Id <= CELL_SHAPE_POLY_LINE ? count - 1 : count); ++i) {
      const IdComponent2 pair(corner(i), corner((i + 1) % count));
      ends(2, [&](int end) { return Vec2f_64(places[pair[end]][0], places[pair[end]][1]); });
      pointIds(Id2(ids[pair[0]], ids[pair[1]]));
      cellIds(cell);
    }
  }
};

/// Gives each part of the curve its own first point, and the last part of an input segment its second too.
struct JoinParts : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn parts, WholeArrayIn pointIds, WholeArrayIn cellIds,
                                WholeArrayIn coordinates, EmitOut points, EmitOut pointSources,
                                EmitOut connectivity, FieldOut cellSources);
  using ExecutionSignature = _8(InputIndex, _1, _2, _3, _4, _5, _6, _7);

  Id PartsPerSegment;

  VIZLET_EXEC Id operator()(Id index, const Vec<Vec2f_64, 2>& part, const auto& pointIds, const auto& cellIds,
                            const auto& coordinates, auto& points, auto& pointSources,
                            auto& connectivity) const {
    const Id2 ids = pointIds.Get(index / PartsPerSegment);
    const Id step = index % PartsPerSegment;
    const int count = step + 1 == PartsPerSegment ? 2 : 1;
    const auto weight = [&](int end) {
      return static_cast<Float64>(step + end) / static_cast<Float64>(PartsPerSegment);
    };
    const Float64 bottom = coordinates.Get(ids[0])[2];
    const Id first = points(count, [&](int end) {
      return Vec3f_64(part[end][0], part[end][1],
                      bottom + weight(end) * (coordinates.Get(ids[1])[2] - bottom));
    });
    pointSources(count, [&](int end) { return cont::EdgePoint{ids[0], ids[1], weight(end)}; });
    connectivity(2, [first](int end) { return first + end; });
    return cellIds.Get(index / PartsPerSegment);
  }
};

cont::DataSet Koch(const cont::DataSet& input, const plugin::Arguments& arguments) {
  for (const auto& [shape, count] : input.GetCellSet().GetShapeCounts()) {
    if (shape >= CELL_SHAPE_LINE && shape <= CELL_SHAPE_QUAD && shape != CELL_SHAPE_TRIANGLE_STRIP) continue;
    throw cont::ErrorFilterExecution("the mesh has cells of the type \"" +
                                     std::string(GetCellTypeInfo(shape).Name) +
                                     "\", but lines or polygons are needed, such as those of -f polygon");
  }
  const cont::Invoker invoke;
  const auto coordinates = input.GetCoordinateSystem().GetPoints();
  ArrayHandle<Vec2f_64> ends;
  ArrayHandle<Id2> pointIds;
  ArrayHandle<Id> cellIds;
  invoke(ListSegments{}, input.GetCellSet(), coordinates, ends, pointIds, cellIds);

  const Id parts = Id{1} << 2 * arguments.GetInteger("iterations");
  if (const Id total = parts * cellIds.GetNumberOfValues(); total > 100'000'000) {
    throw cont::ErrorUsage("that would make " + std::to_string(total) +
                           " segments; lower the iterations to make 100 million at most");
  }
  for (Id made = 1; made < parts; made *= 4) {
    ArrayHandle<Vec2f_64> split;
    invoke(KochStep{}, ends, cont::make_ArrayHandleGroupVec<2>(split));
    ends = split;
  }

  ArrayHandle<Vec3f_64> points;
  ArrayHandle<cont::EdgePoint> pointSources;
  ArrayHandle<Id> connectivity;
  ArrayHandle<Id> cellSources;
  invoke(JoinParts{{}, parts}, cont::make_ArrayHandleGroupVec<2>(ends), pointIds, cellIds, coordinates,
         points, pointSources, connectivity, cellSources);
  cont::CellSetSingleType<> lines;
  lines.Fill(points.GetNumberOfValues(), CELL_SHAPE_LINE, 2, connectivity);
  cont::DataSet output(lines, {input.GetCoordinateSystem().GetName(), points});
  output.SetPolygonal(true);
  cont::MapPointFields(input, pointSources, output);
  cont::MapCellFields(input, cellSources, output);
  cont::PassFields(input, cont::Field::Association::WholeDataSet, output);
  return comm::WithOwnPoints(output);
}

cont::DataTree Polygon(const plugin::Arguments& arguments) {
  const Id sides = arguments.GetInteger("sides");
  std::vector<Vec3f_64> corners;
  for (Id corner = 0; corner < sides; ++corner) {
    const Float64 angle = TwoPi() * static_cast<Float64>(corner) / static_cast<Float64>(sides);
    corners.emplace_back(-Sin(angle), Cos(angle), 0);
  }
  cont::CellSetSingleType<> cells;
  cells.Fill(sides,
             sides == 3   ? CELL_SHAPE_TRIANGLE
             : sides == 4 ? CELL_SHAPE_QUAD
                          : CELL_SHAPE_POLYGON,
             static_cast<IdComponent>(sides), cont::ArrayHandleIndex(sides));
  cont::DataSet polygon(cells, {"points", cont::make_ArrayHandleMove(std::move(corners))});
  polygon.SetPolygonal(true);
  return polygon;
}

plugin::Filter KochFilter() {
  return {.Name = "koch",
          .Summary = "Turns each line, and each side of a polygon, into a Koch curve in x and y.",
          .Parameters = {plugin::IntegerParameter("iterations", 3,
                                                  "How often each segment is split into four.", {0, 13})},
          .Run = Koch,
          .GhostLayers = 0};
}

plugin::Filter PolygonSource() {
  return {.Name = "polygon",
          .Summary = "A regular polygon in the unit circle.",
          .Parameters = {plugin::IntegerParameter("sides", 3, "How many sides it has.", {3, 1000000})},
          .Generate = Polygon};
}

}  // namespace
}  // namespace vizlet::segments

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter(vizlet::segments::KochFilter());
  if constexpr (!vizlet::cont::IsCudaTwin) plugin.AddFilter(vizlet::segments::PolygonSource());
}
