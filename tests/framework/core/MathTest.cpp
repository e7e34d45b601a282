#include <random>

#include <gmock/gmock.h>

#include <vizlet/core/Operators.h>
#include <vizlet/core/RangeId.h>
#include <vizlet/core/Transform3D.h>
#include <vizlet/viskores/Hash.h>
#include <vizlet/viskores/ListAlgorithms.h>
#include <vizlet/viskores/NewtonsMethod.h>
#include <vizlet/viskores/VecC.h>
#include <vizlet/viskores/VecFlat.h>

namespace vizlet::test::mathematics {

static_assert(std::is_same_v<decltype(Sqrt(1.0F)), Float32>);
static_assert(std::is_same_v<decltype(Sqrt(Int16{})), Float32>);
static_assert(std::is_same_v<decltype(Sqrt(Id3{})), Vec3f_64> &&
              std::is_same_v<decltype(Pow(2.0F, 2)), Float32>);
static_assert(std::is_same_v<decltype(Add{}(UInt8{}, UInt8{})), UInt8>);
static_assert(std::is_same_v<TypeTraits<const Vec<Vec2f, 3>>::NumericTag, TypeTraitsRealTag>);
static_assert(std::is_trivially_copyable_v<Pair<Id, Vec3f>> &&
              std::is_trivially_copyable_v<Matrix<Float32, 2, 3>>);
static_assert(ListIndexOf<List<int, char, char>, char>::value == 1 &&
              ListIndexOf<List<int>, char>::value == -1);
static_assert(
    std::is_same_v<ListCross<List<int, char>, List<bool>>, List<List<int, bool>, List<char, bool>>>);
static_assert(std::is_same_v<ListIntersect<List<int, char, bool>, List<bool, int>>, List<int, bool>>);
static_assert(ListAny<List<int, float>, std::is_integral>::value &&
              !ListAll<List<int, float>, std::is_integral>::value);

template <IdComponent N>
Vec<Float64, N> RandomVec(std::mt19937& random) {
  Vec<Float64, N> vec;
  for (IdComponent i = 0; i < N; ++i) vec[i] = std::uniform_real_distribution(-1.0, 1.0)(random);
  return vec;
}

template <IdComponent N>
Matrix<Float64, N, N> RandomMatrix(std::mt19937& random) {
  Matrix<Float64, N, N> matrix;
  for (IdComponent row = 0; row < N; ++row) matrix[row] = RandomVec<N>(random);
  return matrix;
}

TEST(Math, InverseFunctionsUndoEachOtherOnEveryComponent) {
  const Vec3f_64 x(0.1, 0.5, 0.9);
  for (const Vec3f_64& back :
       {ASin(Sin(x)), ACos(Cos(x)), ATan(Tan(x)), ASinH(SinH(x)), ACosH(CosH(x)), ATanH(TanH(x)), Log(Exp(x)),
        Log2(Exp2(x)), Log10(Exp10(x)), Log1P(ExpM1(x)), Sqrt(x * x), Cbrt(x * x * x), RSqrt(x * x) * x * x,
        RCbrt(x * x * x) * x * x}) {
    EXPECT_LT(Magnitude(back - x), 1e-13) << back;
  }
}

TEST(Math, ConstantsAreTheirAngles) {
  EXPECT_EQ(Pi(), ACos(-1.0));
  EXPECT_DOUBLE_EQ(Cos(Pi_3()), 0.5);
  EXPECT_EQ(Pi_4(), ATan2(1, 1));
  EXPECT_FLOAT_EQ(Pi_180f() * 360, TwoPif());
  EXPECT_TRUE(IsNan(Nan<Vec2f>()[1]) && IsInf(NegativeInfinity32()) && IsNegative(NegativeInfinity64()) &&
              IsNegative(-0.0));
}

TEST(Math, RoundingAndLimitsWorkByComponent) {
  const Vec3f x(-2.5F, 0.4F, 1.5F);
  EXPECT_EQ(Round(x), Vec3f(-3, 0, 2));
  EXPECT_EQ(Floor(x), -Ceil(-x));
  EXPECT_EQ(CopySign(Abs(x), x), x);
  EXPECT_EQ(Clamp(x, Vec3f(-1), Vec3f(1)), Vec3f(-1, 0.4F, 1));
  EXPECT_EQ(Max(2, 2.5), 2.5);
  EXPECT_EQ(Min(Id2(1, 5), Id2(3, 2)), Id2(1, 2));
  EXPECT_EQ(Minimum{}(Id2(1, 5), Id2(3, 2)), Id2(1, 5));
}

TEST(Math, CancellationLosesNoDigits) {
  EXPECT_EQ(DifferenceOfProducts(1 + 0x1p-20F, 1 - 0x1p-20F, 1.0F, 1.0F), -0x1p-40F);
  const Vec2f_64 roots = QuadraticRoots(1.0, -1e9, 1.0);
  EXPECT_DOUBLE_EQ(roots[0], 1e-9);
  EXPECT_DOUBLE_EQ(roots[1], 1e9);
}

TEST(Math, DegenerateQuadraticsHaveTheirRoots) {
  EXPECT_EQ(QuadraticRoots(0.0, 2.0, -6.0), Vec2f_64(3));
  EXPECT_EQ(QuadraticRoots(4.0, 0.0, 0.0), Vec2f_64(0));
  EXPECT_TRUE(IsNan(QuadraticRoots(1.0, 0.0, 1.0)[0]) && IsNan(QuadraticRoots(0.0, 0.0, 1.0)[1]));
}

TEST(Math, FloatDistanceCountsStepsAcrossZero) {
  const Float32 least = std::nextafter(0.0F, 1.0F);
  EXPECT_EQ(FloatDistance(-least, 2 * least), 3);
  EXPECT_EQ(FloatDistance(2.0, 1.0), UInt64{1} << 52);
}

TEST(VectorAnalysis, ProductsObeyLagrangesIdentity) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3f_64 a = RandomVec<3>(random);
    const Vec3f_64 b = RandomVec<3>(random);
    EXPECT_NEAR(MagnitudeSquared(Cross(a, b)) + Pow(Dot(a, b), 2), MagnitudeSquared(a) * MagnitudeSquared(b),
                1e-14);
    EXPECT_NEAR(Dot(a - Project(a, b), b), 0, 1e-14);
    EXPECT_NEAR(Magnitude(Normal(a)), 1, 1e-15);
    EXPECT_EQ(Lerp(a, b, 1.0), b);
  }
  EXPECT_EQ(TriangleNormal(Id3(0), Id3(2, 0, 0), Id3(0, 3, 0)), Vec3f_64(0, 0, 6));
  EXPECT_EQ(Dot(Vec2ui_8(200), Vec2ui_8(200)), 80000);
}

TEST(VectorAnalysis, APolygonsNormalLeavesOutItsNotch) {
  const Vec<Vec3f_64, 4> dart({4, 0, 9}, {2, 3, 9}, {0, 0, 9}, {2, 1, 9});
  EXPECT_EQ(PolygonNormal(4, [&](IdComponent i) { return dart[i]; }), Vec3f_64(0, 0, 8));
  EXPECT_EQ(PolygonNormal(2, [&](IdComponent i) { return dart[i]; }), Vec3f_64(0));
}

TEST(VectorAnalysis, OrthonormalizeSkipsDependentVectors) {
  Vec<Vec3f_64, 3> basis(Vec3f_64(7));
  EXPECT_EQ(Orthonormalize(Vec<Vec3f_64, 3>({0, 2, 0}, {0, -5, 0}, {3, 1, 0}), basis), 2);
  EXPECT_EQ(basis, (Vec<Vec3f_64, 3>({0, 1, 0}, {1, 0, 0}, {0, 0, 0})));
}

template <IdComponent N>
void CheckLinearAlgebra() {
  std::mt19937 random(N);
  for (int trial = 0; trial < 50; ++trial) {
    const auto a = RandomMatrix<N>(random);
    const auto b = RandomMatrix<N>(random);
    const auto x = RandomVec<N>(random);
    bool valid = false;
    EXPECT_LT(Magnitude(SolveLinearSystem(a, MatrixMultiply(a, x), valid) - x), 1e-10);
    EXPECT_LT(Magnitude(MatrixMultiply(MatrixMultiply(MatrixInverse(a, valid), a), x) - x), 1e-10);
    EXPECT_TRUE(valid);
    EXPECT_NEAR(MatrixDeterminant(MatrixMultiply(a, MatrixTranspose(b))),
                MatrixDeterminant(a) * MatrixDeterminant(b), 1e-12);
  }
}

TEST(Matrix, SolvesInvertsAndMultipliesDeterminants) {
  CheckLinearAlgebra<2>();
  CheckLinearAlgebra<3>();
  CheckLinearAlgebra<5>();
}

TEST(Matrix, ExchangedRowsNegateTheDeterminantAndEqualOnesAreSingular) {
  auto matrix = MatrixIdentity<Float64, 4>();
  Swap(matrix[0], matrix[3]);
  EXPECT_EQ(MatrixDeterminant(matrix), -1);
  matrix[1] = matrix[2];
  bool valid = true;
  EXPECT_TRUE(IsNan(SolveLinearSystem(matrix, Vec4f_64(1), valid)[0]));
  EXPECT_FALSE(valid);
  EXPECT_EQ(MatrixDeterminant(matrix), 0);
}

TEST(Transform3D, AThirdOfATurnAboutTheDiagonalCyclesTheAxes) {
  const auto move =
      MatrixMultiply(Transform3DTranslate(10.0, 0.0, 0.0), Transform3DRotate(120.0, Vec3f_64(2)));
  EXPECT_LT(Magnitude(Transform3DPoint(move, Vec3f_64(1, 2, 3)) - Vec3f_64(13, 1, 2)), 1e-14);
  EXPECT_LT(Magnitude(Transform3DVector(move, Vec3f_64(1, 2, 3)) - Vec3f_64(3, 1, 2)), 1e-14);
}

TEST(NewtonsMethod, FindsWhereACircleMeetsALineOrSaysWhyNot) {
  const auto function = [](const Vec2f_64& x) { return Vec2f_64(Dot(x, x), x[0] - x[1]); };
  const auto jacobian = [](const Vec2f_64& x) {
    Matrix<Float64, 2, 2> matrix;
    matrix[0] = 2 * x;
    matrix[1] = {1, -1};
    return matrix;
  };
  const auto found = NewtonsMethod(jacobian, function, Vec2f_64(25, 1), Vec2f_64(1), 1e-12);
  EXPECT_TRUE(found.Valid && found.Converged);
  EXPECT_LT(Magnitude(found.Solution - Vec2f_64(4, 3)), 1e-12);
  EXPECT_FALSE(NewtonsMethod(jacobian, function, Vec2f_64(25, 1)).Valid);
  EXPECT_FALSE(NewtonsMethod(jacobian, function, Vec2f_64(25, 1), Vec2f_64(1), 1e-12, 2).Converged);
}

TEST(SmallTypes, ViewsAndFlatVecsKeepTheirComponents) {
  const Vec<Id2, 2> nested({1, 2}, {3, 4});
  auto flat = make_VecFlat(nested);
  make_VecC(flat.GetPointer() + 1, 2)[1] = 9;
  const Vec<Id2, 2> back = flat;
  EXPECT_EQ(back, (Vec<Id2, 2>({1, 2}, {9, 4})));
  EXPECT_EQ(ReduceSum(VecCConst<Id>(back[1])), 13);
}

TEST(SmallTypes, PairsOrderByFirstThenSecond) {
  EXPECT_LT(make_Pair(1, 9), make_Pair(2, 0));
  EXPECT_GT(make_Pair(1, 9), make_Pair(1, 8));
  EXPECT_EQ(make_Pair(1, 0.5) + make_Pair(2, 0.25), make_Pair(3, 0.75));
}

TEST(SmallTypes, IndexRangesLeaveOutTheirEnd) {
  RangeId3 box(Id3(0), Id3(2));
  EXPECT_FALSE(box.Contains({1, 2, 1}));
  box.Include(Id3(1, 2, -1));
  EXPECT_EQ(box.Dimensions(), Id3(2, 3, 3));
}

TEST(SmallTypes, HashIsFnv1) {
  // The published FNV-1 hash of the bytes of "foobar".
  EXPECT_EQ(Hash(Vec<Int32, 6>{'f', 'o', 'o', 'b', 'a', 'r'}), 0x31f0b262);
  EXPECT_EQ(Hash(Id{5} << 32 | 7), Hash(Vec2i_32(5, 7)));
}

}  // namespace vizlet::test::mathematics
