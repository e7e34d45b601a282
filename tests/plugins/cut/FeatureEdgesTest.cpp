#include "Measures.h"
#include "Refined.h"

namespace vizlet::test::feature_edges {

using cont::DataSet;

/// The lengths of the boundary, sharp and non-manifold edges.
Vec3f_64 LengthsOf(const cont::DataTree& input) {
  Vec3f_64 lengths(0);
  for (const DataSet& edges : RunBuiltIn("feature-edges", {}, input).Output.GetLeaves()) {
    const std::vector<Float64> sizes = SizesOf(edges);
    for (std::size_t edge = 0; const Float64 kind : NumbersOf(edges.GetField("edge-kind")))
      lengths[static_cast<IdComponent>(kind)] += sizes[edge++];
  }
  return lengths;
}

void ExpectLengths(const cont::DataTree& input, Float64 boundary, Float64 sharp, Float64 margin = 1e-9) {
  const Vec3f_64 lengths = LengthsOf(input);
  EXPECT_NEAR(lengths[0], boundary, margin);
  EXPECT_NEAR(lengths[1], sharp, margin);
  EXPECT_EQ(lengths[2], 0);
}

TEST(FeatureEdges, OfPixelsThatShareOnlySomePointsAreTheirOutline) {
  const DataSet pixels =
      MakeMesh({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {2, 0, 0}, {1, 1, 0}, {2, 1, 0}},
               {{CELL_SHAPE_PIXEL, {0, 1, 2, 3}}, {CELL_SHAPE_PIXEL, {1, 4, 5, 6}}});
  ExpectLengths(pixels, 6, 0);
}

TEST(FeatureEdges, OfASheetHaveNoneAtHangingNodes) {
  for (const char* kind : {"quadrilaterals", "triangles"}) {
    for (const Id2& counts : {Id2(1, 2), Id2(1, 5), Id2(2, 2), Id2(2, 3)}) {
      for (const bool isDiscontinuous : {false, true}) {
        SCOPED_TRACE(testing::Message() << kind << ' ' << counts[1] << ' ' << isDiscontinuous);
        RefinedMesh cells(kind);
        cells.IsDiscontinuous = isDiscontinuous;
        cells.AddCube(0, counts[0]).AddCube(1, counts[1]);
        ExpectLengths(cells.Make(), 6, 0);
        ExpectLengths(InSinglePrecision(cells.Make(TurnAway)), 6, 0, 1e-3);
      }
    }
    ExpectLengths(RefinedMesh(kind).AddCube(0, 1).Add({1, 0, 0}, Vec3f_64(0.4), {2, 2, 1}).Make(), 4.8, 0);
    ExpectLengths(RefinedMesh(kind).AddCube(0, 2).AddCube(1, 3, 1).Make(), 8, 0);
  }
}

TEST(FeatureEdges, HaveNoneAtHangingNodesOnAnArc) {
  const DataSet sector =
      RefinedMesh("quadrilaterals").AddCube(0, 1).AddCube(1, 3).Make([](const Vec3f_64& at) {
        return Vec3f_64(Cos(0.3 * at[1]), Sin(0.3 * at[1]), 0) * (1 + at[0]);
      });
  ExpectLengths(sector, 4 + 2 * Sin(0.15) + 3 * 6 * Sin(0.05), 0);
}

TEST(FeatureEdges, OfSolidsWithHangingNodesAreThoseOfTheirShape) {
  for (const std::string& kind : RefinedSolids) {
    SCOPED_TRACE(kind);
    RefinedMesh cells(kind);
    ExpectLengths(cells.AddCube(0, 1).AddCube(1, 2).Make(), 0, 16);
    ExpectLengths(Filtered("surface", {}, cells.Make()), 0, 16);
    cells = RefinedMesh(kind);
    cells.IsDiscontinuous = true;
    ExpectLengths(cells.AddCube(0, 1).AddCube(1, 2).Make(), 0, 16);
    // The small cube lengthens one edge, takes 0.4 of two, and adds nine.
    ExpectLengths(RefinedMesh(kind).AddCube(0, 1).Add({1, 0, 0}, Vec3f_64(0.4), Id3(2)).Make(), 0,
                  12 + 8 * 0.4);
  }
}

TEST(FeatureEdges, HaveNoneAtGhostsOrWhereBlocksGoOnSmoothly) {
  DataSet piece = RefinedMesh("quadrilaterals").AddCube(0, 1).AddCube(1, 1).Make();
  piece.AddCellField(cont::GhostFieldName, std::vector<UInt8>{0, 1});
  ExpectLengths(piece, 3, 0);
  const auto cube = [](const char* kind, Float64 x, Id count) {
    return RefinedMesh(kind).AddCube(x, count).Make();
  };
  ExpectLengths(MakeBlocks({cube("triangles", 0, 2), cube("quadrilaterals", 1, 3)}), 6, 0);
  ExpectLengths(MakeBlocks({cube("hexahedra", 0, 2), cube("tetrahedra", 1, 3), cube("triangles", 0, 2)}), 0,
                16);
}

TEST(FeatureEdges, StayJoinedWhereAnEdgeChangesItsKind) {
  // Two squares at a right angle, with half an edge in common.
  const auto square = [](Float64 x, Float64 y, Float64 z) {
    return MakeMesh({{x, 0, 0}, {x + 1, 0, 0}, {x + 1, y, z}, {x, y, z}}, {{CELL_SHAPE_QUAD, {0, 1, 2, 3}}});
  };
  const cont::DataTree folded = MakeBlocks({square(0, 1, 0), square(0.5, 0, 1)});
  ExpectLengths(folded, 7, 0.5);
  for (const DataSet& edges : RunBuiltIn("feature-edges", {}, folded).Output.GetLeaves())
    EXPECT_EQ(edges.GetNumberOfPoints(), 5);
}

}  // namespace vizlet::test::feature_edges
