#include "Flow.h"
#include "tubes/Curves.h"
#include "tubes/Rings.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;
using cont::DataSet;

struct PlaceCorners : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn ring, WholeArrayIn points, WholeArrayIn circle, WholeArrayIn scales,
                                EmitOut corners, EmitOut normals, EmitOut sources);

  Float64 Factor;
  Float64 Thinnest;

  VIZLET_EXEC void operator()(const Ring& ring, const auto& points, const auto& circle, const auto& scales,
                              auto& corners, auto& normals, auto& sources) const {
    const Float64 scaled = Factor * Magnitude(GetVector(scales, ring.Point));
    const Float64 radius = IsFinite(scaled) ? Max(scaled, Thinnest) : Thinnest;
    const Vec3f_64 middle = points.Get(ring.Point);
    const Vec3f_64 up = Cross(ring.Along, ring.Across);
    const auto spoke = [&](Id side) { return ring.Across * circle.Get(side)[0] + up * circle.Get(side)[1]; };
    const Id sides = circle.GetNumberOfValues();
    corners(sides, [&](Id side) {
      return middle + (spoke(side) + ring.Stretch * Dot(ring.Stretch, spoke(side))) * radius;
    });
    normals(sides, [&](Id side) {
      return Vec3f_32(ring.Kind == Ring::Role::StartCap ? -ring.Along
                      : ring.Kind == Ring::Role::EndCap ? ring.Along
                                                        : spoke(side));
    });
    sources(sides, [&](Id) { return ring.Point; });
  }
};

struct ListFaces : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn ring, EmitOut shapes, EmitOut offsets, EmitOut corners,
                                EmitOut sources);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  Id Sides;

  VIZLET_EXEC void operator()(Id index, const Ring& ring, auto& shapes, auto& offsets, auto& corners,
                              auto& sources) const {
    if (index == 0) offsets(0);
    if (ring.Kind == Ring::Role::First) return;
    const bool isCap = ring.Kind != Ring::Role::Next;
    const Id size = isCap ? Sides : 4;
    for (Id face = 0; face < (isCap ? 1 : Sides); ++face) {
      shapes(size == 3 ? CELL_SHAPE_TRIANGLE : size == 4 ? CELL_SHAPE_QUAD : CELL_SHAPE_POLYGON);
      offsets(size + corners(size, [&](Id i) {
                if (isCap) return index * Sides + (ring.Kind == Ring::Role::EndCap ? i : Sides - 1 - i);
                return (i < 2 ? index - 1 : index) * Sides + (i == 1 || i == 2 ? (face + 1) % Sides : face);
              }));
      sources(ring.Cell);
    }
  }
};

DataSet DrawTubes(const Polylines& lines, const PlaceCorners& place, const plugin::Arguments& arguments) {
  const DataSet& mesh = lines.Mesh;
  const cont::Invoker invoke;
  ArrayHandle<Ring> rings;
  invoke(ListRings{{}, place.Thinnest / 50, arguments.GetFlag("caps")},
         cont::ArrayHandleIndex(mesh.GetNumberOfCells()), cont::CellParts(mesh), rings);
  const Id sides = arguments.GetInteger("sides");
  const Id count = rings.GetNumberOfValues() * sides;
  cont::CheckFitsInMemory(128 * static_cast<Float64>(count), "tubes of " + std::to_string(count) + " points");
  const auto circle = cont::AllocateArrayHandle<Vec2f_64>(sides);
  for (Float64 side = 0; Vec2f_64 & corner : circle.WriteSpan()) {
    const Float64 angle = TwoPi() * side++ / static_cast<Float64>(sides);
    corner = {Cos(angle), Sin(angle)};
  }

  ArrayHandle<Vec3f_64> points;
  ArrayHandle<Vec3f_32> normals;
  ArrayHandle<UInt8> shapes;
  ArrayHandle<Id> offsets;
  ArrayHandle<Id> corners;
  ArrayHandle<Id> pointSources;
  ArrayHandle<Id> cellSources;
  invoke(place, rings, mesh.GetCoordinateSystem().GetPoints(), circle, cont::ReadAs<AnyVec>(lines.Scales),
         points, normals, pointSources);
  invoke(ListFaces{{}, sides}, rings, shapes, offsets, corners, cellSources);
  cont::CellSetExplicit<> cells;
  if (count > 0) cells.Fill(count, shapes, corners, offsets);
  DataSet output = MakePolygonal(cells, points, mesh);
  output.AddField(cont::make_FieldPoint("normals", normals).WithRole(cont::FieldRole::Normals));
  CarryFields(mesh, cont::Field::Association::Points, pointSources, output);
  CarryFields(mesh, cont::Field::Association::Cells, cellSources, output);
  return comm::WithOwnPoints(output);
}

cont::DataTree Tubes(const cont::DataTree& tree, const plugin::Arguments& arguments) {
  const Input input(tree, arguments, {"scale"});
  constexpr int hasLines = 1;
  constexpr int hasOthers = 2;
  int found = 0;
  Float64 longest = 0;
  for (const DataSet& mesh : input.GetMeshes()) {
    for (const cont::ShapeCount& cells : mesh.GetCellSet().GetShapeCounts())
      found |= GetCellTypeInfo(cells.Shape).Dimension == 1 ? hasLines : hasOthers;
    longest = Max(longest, FindLongest(input.GetSizes("scale", mesh),
                                       cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfPoints()))));
  }
  found = comm::AllReduce(found, std::bit_or());
  if (found == hasOthers) {
    throw cont::ErrorFilterExecution(
        "lines are needed, but the input has none; streamlines, feature-edges and the contour of a surface "
        "make them");
  }
  if ((found & hasOthers) != 0) arguments.Note("cells that are not lines are left out");

  longest = comm::AllReduce(longest, std::ranges::max);
  if (longest > 0 && found != 0) longest = arguments.HoldThroughTime("longest", longest);
  Float64 radius = arguments.GetNumber("radius");
  if (radius == 0 && input.GetDiagonal() > 0)
    radius = arguments.HoldThroughTime("radius", input.GetDiagonal() / 300);
  if (arguments.GetNumber("factor") > 0 && longest > 0) radius = arguments.GetNumber("factor") * longest;
  const PlaceCorners place{{}, radius / longest, radius / 50};
  return input.MapMeshes([&](std::size_t block) {
    const DataSet& mesh = input.GetMeshes()[block];
    return DrawTubes(FollowCurves(mesh, input.GetSizes("scale", mesh)), place, arguments);
  });
}

}  // namespace

plugin::Filter TubesFilter() {
  const Range positive(0, Infinity64());
  return {
      .Name = "tubes",
      .Summary = "Puts a tube with normals round each line.",
      .Parameters = {plugin::NumberParameter(
                         "radius", 0, "The radius, or the largest one; 0 is a 300th of the data's diagonal.",
                         positive),
                     plugin::IntegerParameter("sides", 8, "The number of faces round a tube.", {3, 1024}),
                     plugin::FlagParameter("caps", true, "Whether the ends are closed."),
                     plugin::FieldParameter(
                         "scale", {cont::Field::Association::Points, {1, 2, 3}, false, true},
                         "A field whose magnitude the radius follows, down to a 50th of the largest."),
                     plugin::NumberParameter(
                         "factor", 0, "Unless it is 0, the radius is this times the magnitude instead.",
                         positive)},
      .RunOnTree = Tubes,
      .GhostLayers = 1,
      .NeedsMesh = true,
      .Keywords = {"tube", "pipes"}};
}

}  // namespace vizlet::flow
