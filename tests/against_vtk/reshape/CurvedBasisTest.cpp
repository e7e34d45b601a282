#include <vizlet/cont/CurvedCells.h>
#include <vizlet/cont/CurvedPoints.h>

#include "against_vtk/reshape/CurvedKinds.h"

namespace vizlet::test::curved {

/// Calls `check(kind, basis, cells)` for every kind.
void ForEachBasis(const auto& check) {
  for (const Kind& kind : AllKinds) {
    SCOPED_TRACE(Describe(kind));
    cont::Token token;
    const cont::CurvedCells cells(MirrorAboutOrigin(kind, 0));
    const exec::CurvedCells curved = cells.PrepareForExecution(cont::DeviceAdapterTagSerial{}, token);
    check(kind, curved.GetBasis(0), curved);
  }
}

std::vector<Float64> ListWeights(const exec::CurvedBasis& basis, const Vec3f_64& at) {
  std::vector<Float64> weights;
  basis.ForEachWeight(at, [&](IdComponent, Float64 weight, const Vec3f_64&) { weights.push_back(weight); });
  return weights;
}

Vec3f_64 PickInnerPlace(const exec::CurvedBasis& basis) {
  return {0.31, basis.Dimension > 1 ? 0.23 : 0, basis.Dimension > 2 ? 0.17 : 0};
}

TEST(CurvedBasis, WeightsAreVtks) {
  ForEachBasis([](const Kind& kind, const exec::CurvedBasis& basis, const auto&) {
    // VTK's pyramids are collapsed boxes, which do not hold every quadratic field.
    if (basis.Form == exec::CurvedBasis::Domain::Pyramid) return;
    Vec3f_64 at = PickInnerPlace(basis);
    const std::vector<Float64> ours = ListWeights(basis, at);
    if (kind.Shape == VTK_CUBIC_LINE) at[0] = 2 * at[0] - 1;
    std::vector<Float64> theirs(ours.size());
    MakeVtkCell(kind)->InterpolateFunctions(at.GetPointer(), theirs.data());
    EXPECT_THAT(ours, testing::Pointwise(testing::DoubleNear(1e-12), theirs));
  });
}

TEST(CurvedBasis, EachNodeHasAllTheWeightAtItsOwnPlace) {
  ForEachBasis([](const Kind&, const exec::CurvedBasis& basis, const auto&) {
    for (IdComponent own = 0; own < basis.NodeCount; ++own) {
      basis.ForEachWeight(basis.GetNodePlace(own), [&](IdComponent node, Float64 weight, const Vec3f_64&) {
        EXPECT_NEAR(weight, node == own ? 1 : 0, 1e-12) << node << " at " << own;
      });
    }
  });
}

TEST(CurvedBasis, SlopesAreTheWeightsDerivatives) {
  ForEachBasis([](const Kind&, const exec::CurvedBasis& basis, const auto&) {
    const Vec3f_64 at = PickInnerPlace(basis);
    for (IdComponent axis = 0; axis < 3; ++axis) {
      Vec3f_64 step(0);
      step[axis] = 1e-6;
      const std::vector<Float64> ahead = ListWeights(basis, at + step);
      const std::vector<Float64> behind = ListWeights(basis, at - step);
      basis.ForEachWeight(at, [&](IdComponent node, Float64, const Vec3f_64& slopes) {
        EXPECT_NEAR(slopes[axis], (ahead.data()[node] - behind.data()[node]) / 2e-6, 1e-6);
      });
    }
  });
}

TEST(CurvedBasis, GaussRulesAddUpToTheParametricSize) {
  ForEachBasis([](const Kind&, const exec::CurvedBasis& basis, const exec::CurvedCells& curved) {
    Float64 size = 0;
    curved.ForEachGaussPlace(basis, [&](const Vec3f_64& at, Float64 weight) {
      EXPECT_GT(basis.GetDepth(at), 0);
      size += weight;
    });
    const Vec4f_64 ofSimplex(1, 1, 2, 6);
    EXPECT_NEAR(1 / size, basis.GetNumberOfCorners() == 5 ? 3 : ofSimplex[basis.GetSimplexDimension()],
                1e-12);
  });
}

TEST(CurvedPoints, CompletedCellsShareTheirMiddlesAndKeepAQuadraticField) {
  const auto bowl = [](const Vec3f_64& at) { return Dot(at, at) + at[0] * at[1] - 3 * at[1] * at[2]; };
  for (const Kind& kind : std::vector<Kind>{{23, 8}, {25, 20}, {33, 24}, {26, 15}, {27, 13}}) {
    SCOPED_TRACE(Describe(kind));
    DataSet mesh = WithField(MirrorAboutOrigin(kind, GetCellTypeInfo(kind.Shape).Dimension), "bowl", bowl);
    std::vector<Int32> labels;
    for (Id point = 0; point < mesh.GetNumberOfPoints(); ++point) labels.push_back(point % 2 == 0 ? 10 : 20);
    mesh.AddPointField("material", labels);
    const DataSet full = cont::CompleteCurvedCells(mesh);
    const std::vector<Vec3f_64> places = PlacesOf(full);
    EXPECT_GT(full.GetNumberOfPoints(), mesh.GetNumberOfPoints());
    EXPECT_EQ(std::set(places.begin(), places.end()).size(), places.size());
    const std::vector<Float64> values = NumbersOf(full.GetField("bowl"));
    for (std::size_t i = 0; i < places.size(); ++i) EXPECT_NEAR(values[i], bowl(places[i]), 1e-6);
    EXPECT_THAT(NumbersOf(full.GetField("material")), testing::Each(testing::AnyOf(10, 20)));
  }
}

}  // namespace vizlet::test::curved
