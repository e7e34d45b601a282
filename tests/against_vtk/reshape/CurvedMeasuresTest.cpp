// Bent cells of every kind, with their nodes in VTK's order, are sampled and integrated.
#include <vizlet/cont/Average.h>
#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/CurvedPoints.h>
#include <vizlet/cont/SampleFields.h>
#include <vizlet/cont/detail/CurvedMeans.h>

#include "against_vtk/reshape/CurvedKinds.h"

namespace vizlet::test::curved {

/// One cell with its nodes moved, and the field "square", which is that of the first coordinate before.
DataSet Bend(const Kind& kind, const std::function<Vec3f_64(Vec3f_64)>& move) {
  DataSet cell = MirrorAboutOrigin(kind, 0);
  std::vector<Vec3f_64> places = PlacesOf(cell);
  std::vector<Float64> squares;
  for (Vec3f_64& place : places) {
    squares.push_back(place[0] * place[0]);
    place = move(place);
  }
  cell.AddPointField("square", squares);
  cell.AddCoordinateSystem("points", cont::make_ArrayHandleMove(std::move(places)));
  return cell;
}

/// A thin trough, whose lowest line runs between the nodes.
Vec3f_64 ToTrough(const Vec3f_64& at) { return {at[0], 0.01 * at[1] + (at[0] - 0.3) * (at[0] - 0.3), at[2]}; }

void ForEachBentKind(const auto& check) {
  for (const Kind& kind : AllKinds) {
    SCOPED_TRACE(Describe(kind));
    const bool isLinear = kind.Degrees[0] == 1 || (kind.Shape == VTK_LAGRANGE_TETRAHEDRON && kind.Nodes == 4);
    if (!isLinear) check(kind, GetCellTypeInfo(kind.Shape).Dimension);
  }
}

TEST(CurvedMeasures, ProbeFindsABulgeOutsideTheNodesBox) {
  ForEachBentKind([](const Kind& kind, IdComponent dimension) {
    const DataSet cell = Bend(kind, ToTrough);
    const Vec3f_64 inside = ToTrough({0.3, dimension > 1 ? 0.1 : 0, dimension > 2 ? 0.2 : 0});
    const cont::SampledFields found =
        cont::SampleFields(cont::MeshSampler({cell}),
                           {"points", cont::make_ArrayHandle({inside, inside + Vec3f_64(0, 0.02, 0)})});
    EXPECT_THAT(NumbersOf(found.Fields.at(0)),
                testing::ElementsAre(testing::DoubleNear(0.09, 1e-10), testing::IsNan()));
  });
}

TEST(CurvedMeasures, EveryPlaceInAThinShellIsFoundAgain) {
  ForEachBentKind([](const Kind& kind, IdComponent) {
    // The cells that are linear along an axis can only be bent along the first.
    const bool bendsOnce = kind.Shape == 30 || kind.Shape == 31;
    for (const Float64 far : {0.0, 1e5}) {
      const DataSet cell = Bend(kind, [&](const Vec3f_64& at) {
        const Float64 radius = 1 + 0.02 * at[1];
        const Float64 up = bendsOnce ? 0 : 0.3 * at[2];
        return Vec3f_64(far) + Vec3f_64(Cos(0.6 * at[0]) * Cos(up), Sin(0.6 * at[0]) * Cos(up), 0) * radius +
               Vec3f_64(0, 0, bendsOnce ? at[2] : radius * Sin(up));
      });
      cont::Token token;
      const exec::CurvedBasis basis =
          cont::CurvedCells(cell).PrepareForExecution(cont::DeviceAdapterTagSerial{}, token).GetBasis(0);
      std::mt19937 random(kind.Shape);
      std::vector<cont::CellPlace> places(100, {0, Vec3f_64(0)});
      for (cont::CellPlace& place : places) {
        for (IdComponent axis = 0; axis < basis.Dimension; ++axis)
          place.At[axis] = std::uniform_real_distribution(-0.1, 1.1)(random);
        place.At = basis.Confine(place.At);
      }
      const DataSet points = cont::MakeCurvedPoints(cell, cont::make_ArrayHandleMove(std::move(places)));
      const cont::SampledFields found =
          cont::SampleFields(cont::MeshSampler({cell}), points.GetCoordinateSystem());
      EXPECT_THAT(NumbersOf(found.Fields.at(0)),
                  testing::Pointwise(testing::DoubleNear(1e-8), NumbersOf(points.GetField("square"))));
    }
  });
}

TEST(CurvedMeasures, ACracksTipKeepsItsSquareRoot) {
  // A brick collapsed to a wedge, with the nodes beside the tip moved to the quarter points.
  DataSet cell = Bend({25, 20}, [](const Vec3f_64& at) {
    return Vec3f_64(at[0] * at[0], at[0] * at[0] * (2 * at[1] - 1), at[2]);
  });
  cell = WithField(cell, "root", [](const Vec3f_64& at) { return Sqrt(at[0]); });
  for (const auto& [point, root] :
       {std::pair{"0,0,0.3", 0.0}, {"1e-6,0,0.5", 1e-3}, {"0.01,0.009,0.9", 0.1}, {"0.81,-0.81,0", 0.9}})
    EXPECT_NEAR(NumbersOf(Filtered("probe", {{"point", point}}, cell).GetField("root")).at(0), root, 1e-6)
        << point;
  EXPECT_NEAR(IntegralOf(cell), 1, 1e-12);
}

TEST(CurvedMeasures, AToleranceReachesTheNearestPlaceOfASlantedCell) {
  const DataSet cell =
      Bend({25, 20}, [](const Vec3f_64& at) { return Vec3f_64(at[0] + 2 * at[1], at[1], at[2]); });
  const DataSet row = Filtered("probe", {{"point", "2.5,1.1,0.5"}, {"tolerance", "0.11"}}, cell);
  EXPECT_NEAR(NumbersOf(row.GetField("square")).at(0), 0.25, 1e-6);
}

TEST(CurvedMeasures, IntegralsAreExactFarAwayAndInsideOut) {
  ForEachBentKind([](const Kind& kind, IdComponent dimension) {
    if (dimension == 1) return;
    // Of 1 and of the first coordinate's square, over the cell before it is bent.
    const std::string name = GetCellTypeInfo(kind.Shape).Name;
    const auto is = [&](const char* word) { return name.find(word) != std::string::npos; };
    const Vec2f_64 straight = is("tetra")                     ? Vec2f_64(1.0 / 6, 1.0 / 60)
                              : is("pyramid")                 ? Vec2f_64(1.0 / 3, 1.0 / 15)
                              : is("wedge") || is("triangle") ? Vec2f_64(0.5, 1.0 / 12)
                                                              : Vec2f_64(1, 1.0 / 3);
    for (const Float64 side : {1.0, -1.0}) {
      const DataSet cell =
          Bend(kind, [&](const Vec3f_64& at) { return ToTrough(at) * side + Vec3f_64(1000); });
      EXPECT_NEAR(IntegralOf(cell), 0.01 * straight[0], 1e-11);
      EXPECT_NEAR(IntegralOf(cell, "square"), 0.01 * straight[1], 1e-11);
      EXPECT_NEAR(NumbersOf(Filtered("cell-size", {}, cell).GetField("size")).at(0), 0.01 * straight[0],
                  1e-11);
      EXPECT_NEAR(NumbersOf(Filtered("cell-centers", {}, cell).GetField("square")).at(0),
                  straight[1] / straight[0], 1e-9);
      const cont::Field& square = cell.GetField("square");
      EXPECT_NEAR(
          NumbersOf(cont::WithCurvedMeans(worklet::AverageOntoCells(square, cell), square, cell)).at(0),
          straight[1] / straight[0], 1e-9);
    }
  });
}

TEST(CurvedMeasures, ACurveHasItsArcLengthAndAFlux) {
  ForEachBentKind([](const Kind& kind, IdComponent dimension) {
    if (dimension > 1) return;
    const DataSet parabola =
        WithPlaces(Bend(kind, [](const Vec3f_64& at) { return Vec3f_64(at[0], at[0] * at[0], 0); }));
    EXPECT_NEAR(IntegralOf(parabola), std::sqrt(5) / 2 + std::asinh(2) / 4, 1e-11);
    // Twice the area between the curve and its chord.
    EXPECT_NEAR(NumbersOf(Filtered("integrate", {{"flux", "place"}}, parabola).GetField("flux")).at(0),
                1.0 / 3, 1e-11);
  });
}

TEST(CurvedMeasures, TheTetrahedraOfAThinBrickDoNotFold) {
  const DataSet brick = Bend({25, 20}, ToTrough);
  EXPECT_NEAR(IntegralOf(Filtered("triangulate", {}, brick)), 0.01, 1e-12);
}

}  // namespace vizlet::test::curved
