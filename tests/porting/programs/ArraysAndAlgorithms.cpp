// Fancy arrays, the parallel algorithms and the mathematics.
#include <vizlet/viskores.h>

#include "Print.h"

struct Times {
  vizlet::Float32 Factor = 1;

  VIZLET_EXEC_CONT vizlet::Float32 operator()(vizlet::Float32 x) const { return Factor * x; }
};

struct Scramble {
  VIZLET_EXEC_CONT vizlet::Id operator()(vizlet::Id index) const { return index * 7 % 5; }
};

struct Polar : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut, FieldOut);

  template <typename T>
  VIZLET_EXEC void operator()(const vizlet::Vec<T, 2>& point, vizlet::Pair<T, T>& polar, T& unused) const {
    polar =
        vizlet::make_Pair(vizlet::Magnitude(point), vizlet::ATan2(point[1], point[0]) / vizlet::Pi_180f());
    unused = 0;
  }
};

struct Accumulate : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);

  template <typename In, typename Out>
  VIZLET_EXEC void operator()(const In& in, Out& out) const {
    for (vizlet::IdComponent i = 0; i < in.GetNumberOfComponents(); ++i) {
      out[i] = in[i];
      if (i > 0) out[i] += out[i - 1];
    }
  }
};

void UseArrays() {
  using namespace vizlet::cont;
  using vizlet::Float32;
  using vizlet::Id;
  Invoker invoke;
  auto x = make_ArrayHandle<Float32>({3, 0, -5, 8});
  auto y = make_ArrayHandleMove(std::vector<Float32>{4, 2, 12, -6});
  ArrayHandle<Float32> radii;
  ArrayHandle<Float32> angles;
  invoke(Polar{}, make_ArrayHandleSOA(x, y),
         make_ArrayHandleZip(radii, make_ArrayHandleTransform(angles, Times{2}, Times{0.5F})),
         ArrayHandleDiscard<Float32>{});
  Print("radii", radii);
  Print("half angles", angles);
  Print("zipped", make_ArrayHandleZip(make_ArrayHandleIndex(2), make_ArrayHandleView(radii, 1, 2)));
  const auto points = make_ArrayHandleCompositeVector(
      x, make_ArrayHandleReverse(y), make_ArrayHandleCast<Float32>(make_ArrayHandleImplicit(Scramble{}, 4)));
  Print("points", points);
  Print("their y", make_ArrayHandleExtractComponent(points, 1));
  Print("swizzled", make_ArrayHandleSwizzle(points, 2, 0));
  Print("joined", make_ArrayHandleConcatenate(x, make_ArrayHandleCounting(0.5F, 0.25F, 2)));
  make_ArrayHandlePermutation(make_ArrayHandle<Id>({3, 0}), x).WritePortal().Set(0, 1);
  ArraySetValue(1, 7.0F, x);
  const auto reversed = make_ArrayHandleReverse(x).WritePortal();
  std::sort(ArrayPortalToIteratorBegin(reversed), ArrayPortalToIteratorEnd(reversed));
  printSummary_ArrayHandle(x, std::cout);
  printSummary_ArrayHandle(make_ArrayHandleCounting<vizlet::UInt8>(1, 2, 9), std::cout);
  std::cout << ArrayGetValues({2, 0}, x).front() << "\n";

  ArrayHandleRuntimeVec<Float32> sums(2);
  invoke(Accumulate{}, make_ArrayHandleRuntimeVec(2, x), sums);
  const UnknownArrayHandle erased = sums;
  Print("sums", erased.AsArrayHandle<ArrayHandle<vizlet::Vec2f>>());
  Print("flat", erased.AsArrayHandle<ArrayHandleRuntimeVec<Float32>>().GetComponentsArray());
  ArrayHandle<vizlet::Vec2f_64> wide;
  ArrayCopy(erased, wide);
  Print("wide", wide);
  const ArrayHandle<Float32>::ReadPortalType readOnly = x.ReadPortal();
  std::cout << *readOnly.GetIteratorBegin() << "\n";
  Print("lengths", make_ArrayHandleOffsetsToNumComponents(make_ArrayHandle<Id>({0, 2, 2, 7})));
}

void UseAlgorithms() {
  using namespace vizlet::cont;
  using vizlet::Id;
  ArrayHandle<Id> keys;
  ArrayHandle<Id> values;
  ArrayHandle<Id> out;
  ArrayHandle<Id> outKeys;
  ArrayCopy(make_ArrayHandle({4, 1, 4, 9, 1, 1, 0, 7}), keys);
  Algorithm::Copy(make_ArrayHandleCounting<Id>(1, 1, 8), values);
  Algorithm::CopyIf(values, keys, out);
  Print("copy if", out);
  Algorithm::CopyIf(DeviceAdapterTagSerial{}, values, keys, out, vizlet::IsZeroInitialized{});
  std::cout << Algorithm::CopySubRange(keys, 5, 9, out, 1) << Algorithm::CopySubRange(keys, 0, 3, keys, 2)
            << "\n";
  Print("sub-range", out);
  std::cout << Algorithm::Reduce(keys, 0.5) << " " << Algorithm::Reduce(values, Id{1}, vizlet::Multiply{})
            << " " << Algorithm::Reduce(keys, vizlet::Id2(99, -99), vizlet::MinAndMax<Id>{}) << "\n";
  std::cout << Algorithm::ScanInclusive(keys, out, vizlet::Maximum{}) << " ";
  Print("inclusive", out);
  std::cout << Algorithm::ScanExclusive(keys, out, vizlet::Sum{}, Id{100}) << " ";
  Print("exclusive", out);
  Algorithm::ScanExtended(keys, out);
  Print("extended", out);
  Algorithm::ScanInclusiveByKey(keys, values, out);
  Print("inclusive by key", out);
  Algorithm::ScanExclusiveByKey(keys, values, out, Id{10}, vizlet::Add{});
  Print("exclusive by key", out);
  Algorithm::SortByKey(keys, values);
  Algorithm::ReduceByKey(keys, values, outKeys, out, vizlet::Add{});
  Print("reduced", make_ArrayHandleZip(outKeys, out));
  auto pairs = make_ArrayHandleZip(out, outKeys);
  Algorithm::Sort(pairs, vizlet::SortGreater{});
  Print("descending", pairs);
  Algorithm::LowerBounds(keys, outKeys, out);
  Algorithm::UpperBounds(keys, outKeys);
  Algorithm::Transform(outKeys, out, values, vizlet::Subtract{});
  Print("counts", values);
  Algorithm::Unique(keys);
  Print("unique", keys);
  std::cout << vizlet::LowerBound(keys.ReadPortal(), 5) << "\n";
}

void UseMathematics() {
  using namespace vizlet;
  const Vec3f a(1, 2, 2);
  Vec3f b{0.5F, -1, 4};
  std::cout << Cross(a, b) << Normal(a) << Lerp(a, b, 0.25F) << Min(a, b) << Sqrt(a) << Abs(b)
            << Project(b, a) << -a / 2 + 3 * b << "\n";
  std::cout << Pow(2.0F, 10.0F) << " " << Round(-2.5) << " " << FMod(7.5, 2.0) << " " << Log2(8) << " "
            << Clamp(5.0, 0.0, 1.0) << " " << Epsilon<Float32>() << " " << QuadraticRoots(1.0, -3.0, 2.0)
            << " " << CountSetBits(UInt32{0xf1}) << FindFirstSetBit(UInt64{8}) << " "
            << FloatDistance(1.0F, 2.0F) << " " << IsNan(Nan64()) << sizeof(Sin(1))
            << sizeof(Dot(Vec2ui_8(1), Vec2ui_8(1))) << "\n";
  Matrix<Float64, 3, 3> matrix = MatrixIdentity<Float64, 3>();
  MatrixSetRow(matrix, 0, Vec3f_64(0, 2, 1));
  matrix(2, 0) = 4;
  bool valid = false;
  std::cout << SolveLinearSystem(matrix, Vec3f_64(7, 2, 7), valid) << MatrixDeterminant(matrix)
            << MatrixMultiply(MatrixTranspose(matrix), matrix);
  const auto root = NewtonsMethod([](const Vec<Float64, 1>& x) { return Matrix<Float64, 1, 1>(2 * x[0]); },
                                  [](const Vec<Float64, 1>& x) { return x * x; }, Vec<Float64, 1>(2.0),
                                  Vec<Float64, 1>(1.0));
  std::cout << root.Converged << root.Solution << "\n";
  std::cout << Transform3DPoint(MatrixMultiply(Transform3DTranslate(b), Transform3DScale(2.0F)), a)
            << Round(Transform3DVector(Transform3DRotateZ(90.0F), a)) << "\n";
  const Vec<Id2, 2> nested({1, 2}, {3, 4});
  std::cout << VecTraits<decltype(nested)>::GetComponent(nested, 1)
            << VecTraits<decltype(matrix)>::GetComponent(matrix, 6)
            << VecAxisAlignedPointCoordinates<3>(a, b)[6] << GetCellShapeName(CellShapeTagPolyLine{}) << "\n";
  const auto flat = make_VecFlat(nested);
  const VecC<Float32> view(b);
  VecVariable<Id, 4> few;
  few.Append(flat[2]);
  Swap(b[0], b[2]);
  std::cout << flat.GetNumberOfComponents() << few[0] << " " << view[0] << " "
            << ListIndexOf<TypeListCommon, Float32>::value
            << ListSize<ListCross<TypeListIndex, TypeListFieldScalar>>::value << "\n";
}

int main() {
  vizlet::cont::Timer timer;
  timer.Start();
  UseArrays();
  UseAlgorithms();
  UseMathematics();
  timer.Stop();
  std::cout << timer.Stopped() << (timer.GetElapsedTime() >= 0) << "\n";
}
