#include "Flow.h"
#include "glyphs/Steps.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;
using cont::DataSet;
using cont::Field;
using Vectors = cont::ArrayHandleAnyValues<AnyVec>;

/// The points that are shown, and have a direction and a size.
struct ListCandidates : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn id, WholeArrayIn points, WholeArrayIn flags, WholeArrayIn directions,
                                WholeArrayIn scales, EmitOut candidates);

  VIZLET_EXEC void operator()(Id id, const auto& points, const auto& flags, const auto& directions,
                              const auto& scales, auto& candidates) const {
    if (flags.GetNumberOfValues() > 0 && (flags.Get(id) & (cont::DuplicateBit | cont::HiddenPointBit)) != 0)
      return;
    const Float64 direction = MagnitudeSquared(GetVector(directions, id));
    const Float64 scale = MagnitudeSquared(GetVector(scales, id));
    if (direction > 0 && scale > 0 && IsFinite(direction + scale + ReduceSum(points.Get(id)))) candidates(id);
  }
};

struct PlaceShapes : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn id, WholeArrayIn points, WholeArrayIn directions, WholeArrayIn scales,
                                WholeArrayIn shapePoints, WholeArrayIn shapeNormals,
                                WholeArrayIn shapeCorners, EmitOut places, EmitOut normals, EmitOut sources,
                                EmitOut corners);

  Float64 Factor;

  VIZLET_EXEC void operator()(Id id, const auto& points, const auto& directions, const auto& scales,
                              const auto& shapePoints, const auto& shapeNormals, const auto& shapeCorners,
                              auto& places, auto& normals, auto& sources, auto& corners) const {
    const Vec3f_64 point = points.Get(id);
    const Float64 size = Factor * Magnitude(GetVector(scales, id));
    const Vec3f_64 x = Normal(GetVector(directions, id));
    const Vec3f_64 y = FindPerpendicular(x);
    const Vec3f_64 z = Cross(x, y);
    const auto turned = [&](const Vec3f_64& at) { return x * at[0] + y * at[1] + z * at[2]; };
    const Id count = shapePoints.GetNumberOfValues();
    const Id first = places(count, [&](Id i) { return point + turned(shapePoints.Get(i)) * size; });
    normals(shapeNormals.GetNumberOfValues(), [&](Id i) { return Vec3f_32(turned(shapeNormals.Get(i))); });
    sources(count, [&](Id) { return id; });
    corners(shapeCorners.GetNumberOfValues(), [&](Id i) { return first + shapeCorners.Get(i); });
  }
};

/// The points that a visible cell uses; all of them where no cell is hidden.
ArrayHandle<Id> ListShownPoints(const DataSet& mesh) {
  const ArrayHandle<bool> isVisible = cont::FindVisibleCells(comm::WithOrigins(mesh));
  if (isVisible.GetNumberOfValues() == 0)
    return cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfPoints()));
  return cont::ExtractCells({mesh.GetCellSet(), mesh.GetCoordinateSystem()}, cont::ListTrue(isVisible))
      .PointSources;
}

DataSet WithCellFieldsOnPoints(const DataSet& mesh, const plugin::Arguments& arguments) {
  DataSet result = mesh;
  for (const Field& field : mesh.GetFields()) {
    if (field.IsCellField() && mesh.GetNumberOfCells() > 0 && !mesh.HasPointField(field.GetName()) &&
        field.GetName() != cont::GhostFieldName)
      cont::AddFieldKeepingOthers(result, arguments.MoveToPoints(field, mesh));
  }
  return result;
}

DataSet Draw(const DataSet& mesh, const ArrayHandle<Id>& ids, const Shape& shape, const Vectors& directions,
             const Vectors& scales, Float64 factor) {
  const auto array = [](const auto& values) { return cont::make_ArrayHandle(values, CopyFlag::On); };
  ArrayHandle<Vec3f_64> places;
  ArrayHandle<Vec3f_32> normals;
  ArrayHandle<Id> sources;
  ArrayHandle<Id> corners;
  cont::Invoker{}(PlaceShapes{{}, factor}, ids, mesh.GetCoordinateSystem().GetPoints(), directions, scales,
                  array(shape.Points), array(shape.Normals), array(shape.Corners), places, normals, sources,
                  corners);
  const bool isLine = shape.Normals.empty();
  cont::CellSetSingleType<> cells;
  cells.Fill(places.GetNumberOfValues(), isLine ? CELL_SHAPE_LINE : CELL_SHAPE_TRIANGLE, isLine ? 2 : 3,
             corners);
  DataSet output = MakePolygonal(cells, places, mesh);
  if (!isLine) output.AddField(cont::make_FieldPoint("normals", normals).WithRole(cont::FieldRole::Normals));
  CarryFields(mesh, Field::Association::Points, sources, output);
  return comm::WithOwnPoints(output);
}

cont::DataTree Glyphs(const cont::DataTree& tree, const plugin::Arguments& arguments) {
  const Input input(tree, arguments, {"orient", "scale"});
  std::string name = arguments.GetText("shape");
  if (name == "auto") name = arguments.GetText("orient").empty() ? "sphere" : "arrow";
  const bool isScaled = arguments.GetFlag("scaled");

  std::vector<Vectors> directions;
  std::vector<Vectors> scales;
  std::vector<Candidates> chosen;
  for (const DataSet& mesh : input.GetMeshes()) {
    directions.push_back(cont::ReadAs<AnyVec>(input.GetVectors("orient", mesh)));
    scales.push_back(!isScaled ? Vectors()
                     : arguments.GetText("scale").empty()
                         ? directions.back()
                         : cont::ReadAs<AnyVec>(input.GetSizes("scale", mesh)));
    const Candidates& own = chosen.emplace_back(Candidates{mesh.GetCoordinateSystem(), {}});
    cont::Invoker{}(ListCandidates{}, ListShownPoints(mesh), own.Points.GetPoints(),
                    mesh.GetGhostFlags(Field::Association::Points), directions.back(), scales.back(),
                    own.Ids);
  }
  const Id count = ChooseEvenly(chosen, input.GetBounds(), arguments.GetInteger("count"));
  if (count == 0 && input.GetBounds().IsNonEmpty())
    arguments.Note("there are no glyphs: no point has a direction and a size");

  const Shape shape = MakeShape(name);
  Float64 longest = 0;
  Float64 points = 0;
  for (std::size_t block = 0; block < chosen.size(); ++block) {
    longest = Max(longest, FindLongest(scales[block], chosen[block].Ids));
    points += static_cast<Float64>(chosen[block].Ids.GetNumberOfValues() * std::ssize(shape.Points));
  }
  cont::CheckFitsInMemory(128 * points, std::to_string(count) + " glyphs");
  longest = comm::AllReduce(longest, std::ranges::max);
  const Float64 spacing = Min(GetSpacing(input.GetBounds(), Max(count, Id{1})), input.GetDiagonal() / 10);
  Float64 automatic = (spacing > 0 ? spacing : 1) * (name == "sphere" || name == "cube" ? 0.5 : 1.5);
  if (longest > 0) {
    longest = arguments.HoldThroughTime("longest", longest);
    automatic = arguments.HoldThroughTime("size", automatic);
  }
  const Float64 size = arguments.GetNumber("size") > 0 ? arguments.GetNumber("size") : automatic;
  const Float64 factor = arguments.GetNumber("factor") > 0 ? arguments.GetNumber("factor") : size / longest;
  return input.MapMeshes([&](std::size_t block) {
    return Draw(WithCellFieldsOnPoints(input.GetMeshes()[block], arguments), chosen[block].Ids, shape,
                directions[block], scales[block], factor);
  });
}

}  // namespace

plugin::Filter GlyphsFilter() {
  const Range positive(0, Infinity64());
  const auto points = Field::Association::Points;
  return {
      .Name = "glyphs",
      .Summary = "Puts a small shape at points spread evenly over the data, turned and sized by fields.",
      .Parameters =
          {plugin::ChoiceParameter(
               "shape", {"auto", "arrow", "sphere", "cone", "cube", "line"},
               "The shape; auto is an arrow where there are vectors, and otherwise a sphere."),
           plugin::OnlyFor("shape", {"auto", "arrow", "cone", "cube", "line"},
                           plugin::FieldParameter("orient", {points, {2, 3}, true, true},
                                                  "The vectors that the shapes point along.")),
           plugin::FieldParameter("scale", {points, {1, 2, 3}, false, true},
                                  "The field whose magnitude sizes the shapes; by default the vectors."),
           plugin::FlagParameter("scaled", true, "Whether sizes follow a field, or are all the same."),
           plugin::NumberParameter(
               "size", 0, "The size of the largest shape; 0 suits the space between them.", positive),
           plugin::NumberParameter(
               "factor", 0, "Unless it is 0, a shape's size is this times the magnitude instead.", positive),
           plugin::IntegerParameter("count", 2000, "The most shapes.", {1, 1e9})},
      .RunOnTree = Glyphs,
      .GhostLayers = 1,
      .NeedsMesh = true,
      .Keywords = {"glyph", "arrows", "vector plot", "quiver"}};
}

}  // namespace vizlet::flow
