#include "Derive.h"
#include "normals/Sheet.h"

namespace vizlet::derive {
namespace {

VIZLET_EXEC Vec3f_64 GetDirection(const Vec3f_64& vector) {
  const Float64 length = Magnitude(vector);
  return length > 0 ? vector / length : Vec3f_64(0);
}

VIZLET_EXEC Vec3f_64 GetArea(const exec::CellParts& parts, const exec::PointList& polygon) {
  return PolygonNormal(polygon.Count, [&](IdComponent i) { return parts.Points.Get(polygon[i]); }) / 2;
}

/// Also settles whether the cell is to be turned over.
struct CellNormal : worklet::WorkletMapField {
  using ControlSignature = void(FieldInOut isTurned, ExecObject parts, FieldOut normal);
  using ExecutionSignature = _3(InputIndex, _1, _2);

  bool Flips;

  VIZLET_EXEC Vec3f_64 operator()(Id index, bool& isTurned, const exec::CellParts& parts) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    isTurned = isTurned != Flips;
    Vec3f_64 area(0);
    if (cell.GetDimension() != 2) return area;
    exec::ForEachPolygon(parts, cell, [&](const auto& polygon) { area += GetArea(parts, polygon); });
    return GetDirection(isTurned ? -area : area);
  }
};

/// A polygon counts by its angle at the point, so the result does not depend on how faces are cut up.
struct PointNormal : worklet::WorkletSumOntoPoints {
  using ControlSignature = void(PointSharesIn, ExecObject parts, WholeArrayIn isTurned,
                                WholeArrayOut normals);
  struct Sum {
    Vec3f_64 Weighted;
    Vec3f_64 Last;
  };

  VIZLET_EXEC void Add(Id index, const auto& sums, const exec::CellParts& parts, const auto& isTurned,
                       const auto&) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    if (cell.GetDimension() != 2) return;
    exec::ForEachPolygon(parts, cell, [&](const exec::PointList& polygon) {
      const Vec3f_64 wound = GetDirection(GetArea(parts, polygon));
      if (wound == Vec3f_64(0)) return;
      const Vec3f_64 normal = isTurned.Get(index) ? -wound : wound;
      for (IdComponent i = 0; i < polygon.Count; ++i) {
        if (!sums.Has(polygon[i])) continue;
        const auto edge = [&](IdComponent step) {
          return parts.Points.Get(polygon[(i + step) % polygon.Count]) - parts.Points.Get(polygon[i]);
        };
        const Vec3f_64 out = edge(1);
        const Vec3f_64 back = edge(polygon.Count - 1);
        const Float64 sine = Dot(PlainCross(out, back), wound);
        const Float64 cosine = Dot(out, back);
        // The two ends of a collapsed edge share a corner, which is guessed to be a right angle.
        const Float64 angle = sine == 0 && cosine == 0 ? Pi_4() : ATan2(Abs(sine), cosine);
        sums[polygon[i]].Weighted += normal * (sine < 0 && polygon.Count > 3 ? TwoPi() - angle : angle);
        sums[polygon[i]].Last = normal;
      }
    });
  }

  /// The two sides of a sheet without thickness cancel, and either will do.
  VIZLET_EXEC void Finish(Id point, const Sum& sum, const auto&, const auto&, const auto& normals) const {
    normals.Set(point, Vec3f_32(Magnitude(sum.Weighted) > 1e-9 ? GetDirection(sum.Weighted) : sum.Last));
  }
};

cont::DataSet AddNormals(const cont::DataSet& input, const plugin::Arguments& arguments) {
  const IdComponent dimension = cont::GetHighestDimension(input);
  if (dimension == 3)
    throw cont::ErrorFilterExecution(
        "only surfaces have normals, but the mesh has 3D cells; put -f surface first");
  const bool splits = arguments.GetFlag("split") && input.GetNumberOfCells() > 0;
  if (splits && std::ranges::count(input.GetCellSet().GetShapeCounts(), CELL_SHAPE_TRIANGLE_STRIP,
                                   &cont::ShapeCount::Shape) > 0)
    throw cont::ErrorFilterExecution(
        "triangle strips cannot be split at sharp edges; put -f triangulate first");
  if (input.GetNumberOfPoints() > 0 && dimension < 2) {
    arguments.Note(
        "vertices and lines have no normals, and get none; estimate-normals works on point clouds");
    return input;
  }

  const Id cellCount = input.GetNumberOfCells();
  cont::DataSet mesh = comm::WithOrigins(input);
  if (splits && mesh.GetCellSet().GetKind() == cont::CellSetKind::Structured)
    mesh = cont::ExtractCells(input, cont::Snapshot(cont::ArrayHandleIndex(cellCount))).Data;
  const bool isGrid = mesh.GetCellSet().GetKind() == cont::CellSetKind::Structured;
  const bool orients = arguments.GetFlag("consistent") && !isGrid;
  const std::optional<cont::Welded> welded = mesh.HasJumps() && !splits ? cont::Weld(mesh) : std::nullopt;
  const cont::CellParts parts(welded ? welded->Mesh : mesh);
  const auto hinges =
      orients || splits ? FindHinges(welded ? welded->Mesh : mesh, parts) : cont::ArrayHandle<Hinge>();
  cont::ArrayHandle<bool> isTurned;
  if (orients) {
    // Which side is outvoted is up to the whole surface.
    const auto disagrees = [](const Hinge& hinge) { return hinge.First.Rises == hinge.Second.Rises; };
    if (std::ranges::any_of(hinges.ReadSpan(), disagrees)) comm::AskForWhole(input);
    isTurned = FindStrayCells(hinges, cellCount);
  } else {
    isTurned.AllocateAndFill(cellCount, false);
  }

  const cont::Invoker invoke;
  cont::ArrayHandle<Vec3f_64> ofCells;
  invoke(CellNormal{{}, arguments.GetFlag("flip")}, isTurned, parts, ofCells);
  if (splits) mesh = SplitAtFolds(mesh, hinges, ofCells, arguments.GetNumber("angle"));
  const auto add = [&](const cont::Field& field) { mesh.AddField(field.WithRole(cont::FieldRole::Normals)); };
  const std::string& place = arguments.GetText("on");
  if (place != "points")
    add(cont::make_FieldCell("normals",
                             cont::UnknownArrayHandle(ofCells).ConvertTo(cont::ScalarType::Float32)));
  if (place != "cells") {
    const auto ofPoints = cont::AllocateArrayHandle<Vec3f_32>(mesh.GetNumberOfPoints());
    invoke(PointNormal{}, cont::PointShares(welded ? welded->Mesh : mesh),
           splits ? cont::CellParts(mesh) : parts, isTurned, ofPoints);
    add(cont::make_FieldPoint("normals", welded ? cont::Gather(ofPoints, welded->StandIns) : ofPoints));
  }
  return isGrid ? mesh : TurnOver(mesh, isTurned);
}

}  // namespace

plugin::Filter NormalsFilter() {
  return {.Name = "normals",
          .Summary = "Adds a surface's unit \"normals\", on the side from which its cells run anticlockwise.",
          .Parameters =
              {plugin::ChoiceParameter("on", {"both", "points", "cells"}, "Where the normals go."),
               plugin::FlagParameter("consistent", true,
                                     "Turns over the cells that are wound against most of their surface."),
               plugin::FlagParameter("flip", false, "Turns the whole surface over."),
               plugin::FlagParameter(
                   "split", false, "Gives each side of a sharp edge its own points, and so its own normals."),
               plugin::NumberParameter(
                   "angle", 30, "With split, the fold in degrees above which an edge is sharp.", {0, 180})},
          .Run = AddNormals,
          .CountGhostLayers =
              [](const auto&, const plugin::Arguments& arguments) {
                // A split point's copies are told apart by their normals.
                return arguments.GetFlag("split") && arguments.GetText("on") == "cells" ? plugin::AllLayers
                                                                                        : 1;
              },
          .Keywords = {"surface normals", "generate surface normals"}};
}

}  // namespace vizlet::derive
