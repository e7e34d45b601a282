#include <set>

#include <gmock/gmock.h>

#include <vizlet/viskores.h>

namespace vizlet::test::ported_types {

using std::same_as;

template <typename T>
using Widths = List<Vec<T, 2>, Vec<T, 3>, Vec<T, 4>>;
template <typename A, typename B>
using Larger = std::conditional_t<(sizeof(B) > sizeof(A)), B, A>;

TEST(PortedNames, OfVecsSayTheirLengthAndComponents) {
  static_assert(same_as<List<Vec2i, Vec3i, Vec4i>, Widths<Id>> &&
                same_as<List<Vec2ui, Vec3ui, Vec4ui>, Widths<UInt64>>);
  static_assert(same_as<List<Vec2i_8, Vec3i_8, Vec4i_8>, Widths<Int8>> &&
                same_as<List<Vec2i_16, Vec3i_16, Vec4i_16>, Widths<Int16>>);
  static_assert(same_as<List<Vec2i_32, Vec3i_32, Vec4i_32>, Widths<Int32>> &&
                same_as<List<Vec2i_64, Vec3i_64, Vec4i_64>, Widths<Int64>>);
  static_assert(same_as<List<Vec2ui_8, Vec3ui_8, Vec4ui_8>, Widths<UInt8>> &&
                same_as<List<Vec2ui_16, Vec3ui_16, Vec4ui_16>, Widths<UInt16>>);
  static_assert(same_as<List<Vec2ui_32, Vec3ui_32, Vec4ui_32>, Widths<UInt32>> &&
                same_as<List<Vec2ui_64, Vec3ui_64, Vec4ui_64>, Widths<UInt64>>);
  static_assert(same_as<IdComponent4, Vec<IdComponent, 4>> && same_as<Vec4f_32, Vec<Float32, 4>>);
  static_assert(same_as<List<Pair<int, bool>::FirstType, Pair<int, bool>::SecondType>, List<int, bool>>);
}

TEST(PortedNames, OfListsHoldTheirTypes) {
  static_assert(same_as<ListAppend<TypeListId, TypeListId2, TypeListId3, TypeListId4, TypeListIdComponent>,
                        List<Id, Id2, Id3, Id4, Int32>>);
  static_assert(same_as<ListIntersect<TypeListField, TypeListFieldVec4>, List<Vec4f_32, Vec4f_64>>);
  static_assert(ListSize<TypeListFloatVec>::value == 6 && ListSize<TypeListVecCommon>::value == 15 &&
                ListSize<TypeListVecAll>::value == 30 && ListSize<TypeListAll>::value == 40);
  static_assert(same_as<ListRemoveIf<VIZLET_DEFAULT_TYPE_LIST, std::is_arithmetic>, TypeListFieldVec3>);
  static_assert(same_as<ListRemoveIf<TypeListBaseC, std::is_arithmetic>, ListEmpty> &&
                ListHas<TypeListBaseC, long long>::value);
  static_assert(ListHas<ListUniversal, Range>::value &&
                same_as<ListIntersect<ListUniversal, TypeListId>, TypeListId> &&
                same_as<ListIntersect<TypeListId, ListUniversal>, TypeListId>);
  static_assert(
      same_as<ListApply<ListTransform<ListFill<int, 2>, std::add_pointer_t>, Pair>, Pair<int*, int*>>);
  static_assert(same_as<ListReduce<List<Int16, Float64, Int32>, Larger, char>, Float64>);
  VIZLET_IS_LIST(TypeListScalarAll);
  std::size_t bytes = 0;
  ListForEach([](auto value, std::size_t& sum) { sum += sizeof value; }, TypeListScalarAll{}, bytes);
  EXPECT_EQ(bytes, 42U);
}

struct VIZLET_ALWAYS_EXPORT Shown {};
struct VIZLET_NEVER_EXPORT Hidden {};
constexpr int One(int vizletNotUsed(ignored)) { return 1; }

TEST(PortedNames, OfTraitsTellKindsOfTypesApart) {
  using Wide = Matrix<Float32, 2, 3>;
  VIZLET_STATIC_ASSERT(Wide::NUM_ROWS == 2 && Wide::NUM_COLUMNS == 3 && One(7) == 1);
  VIZLET_STATIC_ASSERT_MSG((same_as<TypeTraits<Id3>::NumericTag, TypeTraitsIntegerTag>), "ids are integers");
  static_assert(
      same_as<List<TypeTraits<Shown>::DimensionalityTag, TypeTraits<int>::DimensionalityTag,
                   TypeTraits<Id3>::DimensionalityTag, TypeTraits<Wide>::DimensionalityTag>,
              List<TypeTraitsUnknownTag, TypeTraitsScalarTag, TypeTraitsVectorTag, TypeTraitsMatrixTag>>);
  static_assert(same_as<VecTraits<Hidden>::HasMultipleComponents, VecTraitsTagSingleComponent> &&
                same_as<VecTraits<Wide>::HasMultipleComponents, VecTraitsTagMultipleComponents> &&
                same_as<VecTraits<Id3>::IsSizeStatic, VecTraitsTagSizeStatic> &&
                same_as<VecTraits<VecC<int>>::IsSizeStatic, VecTraitsTagSizeVariable>);
  static_assert(same_as<VecTraits<Vec<Id3, 2>>::ReplaceComponentType<Id>, Id2> &&
                same_as<VecTraits<Vec<Id3, 2>>::ReplaceBaseComponentType<Float32>, Vec<Vec3f, 2>>);

  using Wedge = CellShapeIdToTag<CellShapeIdEnum::CELL_SHAPE_WEDGE>::Tag;
  VIZLET_IS_CELL_SHAPE_TAG(Wedge);
  static_assert(CellTraits<Wedge>::NUM_POINTS == 6 &&
                same_as<CellTraits<Wedge>::IsSizeFixed, CellTraitsTagSizeFixed> &&
                same_as<CellTraits<Wedge>::TopologicalDimensionsTag, CellTopologicalDimensionsTag<3>> &&
                same_as<CellTraits<CellShapeTagPolygon>::IsSizeFixed, CellTraitsTagSizeVariable>);
  static_assert(!TopologyElement<TopologyElementTagEdge> && !TopologyElement<TopologyElementTagFace>);

  Wide matrix(0);
  VecTraits<Wide>::SetComponent(matrix, 4, 7);
  EXPECT_EQ(MatrixGetRow(matrix, 1), Vec3f(0, 7, 0));
  EXPECT_EQ((VecFlat<Vec<Id2, 2>>(make_Vec(Id2(1, 2), Id2(3, 4)))[2]), 3);
}

TEST(PortedNames, OfErrorsEachHaveTheirOwnText) {
  using enum ErrorCode;
  std::set<std::string> texts;
  for (const ErrorCode code :
       {InvalidCellMetric, WrongShapeIdForTagType, SolutionDidNotConverge, DegenerateCellDetected,
        MalformedCellDetected, InvalidNumberOfIndices, Unsupported, UnknownError})
    texts.insert(ErrorString(code));
  EXPECT_EQ(texts.size(), 8U);
}

TEST(PortedMath, TakesNumbersApart) {
  int quotient = 0;
  EXPECT_EQ(RemainderQuotient(7.0, 2.0, quotient), Remainder(7, 2));
  EXPECT_EQ(quotient, 4);
  Float64 whole = 0;
  EXPECT_EQ(ModF(-2.25, whole), -0.25);
  EXPECT_EQ(whole, -2);
  Int32 exponent = 0;
  EXPECT_EQ(Frexp(12.0, &exponent), 0.75);
  EXPECT_EQ(Ldexp(0.75, exponent), 12);
  EXPECT_EQ(SignBit(-0.0) - SignBit(0.0), 1);
  EXPECT_LT(Magnitude(Cos(Vec4f(Pif(), Pi_2f(), Pi_3f(), Pi_4f())) - Vec4f(-1, 0, 0.5F, RSqrt(2.0F))),
            Epsilon32());
  EXPECT_NEAR(Sin(Pi_2()), 1, Epsilon64());
  EXPECT_EQ(NegativeInfinity<Float64>(), Log(0.0));
  EXPECT_EQ(RMagnitude(Vec2f(0, 4)), 0.25);
  EXPECT_EQ(ProjectedDistance(Vec2f(3, 1), Vec2f(2, 0)), 1.5);
}

TEST(PortedMath, TurnsAndProjectsPoints) {
  EXPECT_LT(Magnitude(Transform3DPoint(Transform3DRotateX(90.0), Vec3f_64(0, 1, 0)) - Vec3f_64(0, 0, 1)),
            1e-12);
  EXPECT_LT(Magnitude(Transform3DPoint(Transform3DRotateY(90.0), Vec3f_64(0, 0, 1)) - Vec3f_64(1, 0, 0)),
            1e-12);
  auto byDepth = MatrixIdentity<Float64, 4>();
  byDepth[3] = {0, 0, 1, 0};
  EXPECT_EQ(Transform3DPointPerspective(byDepth, Vec3f_64(2, 4, 2)), Vec3f_64(1, 2, 1));
}

TEST(PortedMath, HasOperatorsAsFunctionObjects) {
  EXPECT_EQ(Id4(BitwiseAnd{}(6, 3), BitwiseOr{}(6, 3), BitwiseXor{}(6, 3), Product{}(6, 3)),
            Id4(2, 7, 5, 18));
  EXPECT_TRUE(NotEqual{}(1, 2) && LogicalOr{}(false, true) && LogicalNot{}(LogicalAnd{}(false, true)));
  EXPECT_TRUE(NotZeroInitialized{}(Id2(0, 1)));
}

TEST(Tuple, IsVisitedInOrder) {
  using Triple = Tuple<Id, Float64, std::string>;
  static_assert(TupleSize<Triple>::value == 3 && same_as<TupleElement<1, Triple>, Float64>);
  static_assert(std::is_trivially_copyable_v<Tuple<Id, Vec3f>>);
  Triple triple(1, 2, "three");
  Get<1>(triple) += 0.25;
  get<1>(triple) += 0.25;
  std::ostringstream text;
  const auto print = [&](const auto& value) { text << value << ' '; };
  const auto twice = [](const auto& value) { return value + value; };
  ForEach(Transform(triple, twice), print);
  MakeTuple(4).Transform(twice).ForEach(print);
  EXPECT_EQ(text.str(), "2 5 threethree 8 ");
  EXPECT_EQ(Apply(
                MakeTuple(1, 2), [](auto... all) { return Id3(all...); }, 7),
            Id3(7, 1, 2));
  EXPECT_EQ(MakeTuple(5, 3).Apply(Subtract{}), 2);
}

TEST(Variant, HoldsOneValueOrNone) {
  using Either = cont::ListAsVariant<List<Id, Vec2f>>;
  static_assert(std::is_trivially_copyable_v<Either> && same_as<Either::TypeAt<1>, Vec2f> &&
                !Either::CanStore<bool>::value);
  exec::Variant<Id, Vec2f> either = Id{3};
  const auto size = [](const auto& value, std::size_t extra) {
    return sizeof(VecTraits<decltype(value)>::GetComponent(value, 0)) + extra;
  };
  EXPECT_EQ(either.Get<Id>(), 3);
  EXPECT_EQ(either.CastAndCall(size, 1U), 9U);
  either.Emplace<Vec2f>(1, 2)[1] = 5;
  EXPECT_EQ(std::as_const(either).Get<Either::IndexOf<Vec2f>::value>(), Vec2f(1, 5));
  EXPECT_EQ(std::as_const(either).CastAndCall(size, 1U), 5U);
  EXPECT_FALSE(either.IsType<Id>());
  either.Reset();
  EXPECT_TRUE(!either.IsValid() && either.GetIndex() == -1);
}

TEST(Bitset, ChangesOneBitAtATime) {
  Bitset<UInt8> bits;
  bits.set(7);
  bits.toggle(1);
  EXPECT_TRUE(bits.test(7) && bits.test(1) && !bits.test(0));
  bits.reset(7);
  bits.set(1, false);
  EXPECT_EQ(bits, Bitset<UInt8>());
}

}  // namespace vizlet::test::ported_types
