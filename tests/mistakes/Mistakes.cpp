// Defining the name of a case puts that one mistake into this file.
#include <vizlet/vizlet.h>

#include "../../plugins/segments/WorkletSplitSegments.h"

using namespace vizlet;

struct First : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);
  using ExecutionSignature = _3(_2);
  Float32 operator()(const auto& values) const { return values[0]; }
};

struct Start : segments::WorkletSplitSegments<1> {
  using ControlSignature = void(SegmentsIn, FieldOut);
#if defined(WrongAspect)
  using ExecutionSignature = _2(FirstPoint<_2>);
#else
  using ExecutionSignature = _2(FirstPoint<_1>);
#endif
  Vec2f operator()(const Vec2f& start) const { return start; }
};

struct Copy : worklet::WorkletMapField {
#if defined(InPlaceWhileEmitting)
  using ControlSignature = void(FieldInOut, EmitOut);
#else
  using ControlSignature = void(FieldIn, EmitOut);
#endif
#if defined(AspectOfAnotherKind)
  using ExecutionSignature = void(exec::arg::CellShape, _2);
#elif defined(PastTheEnd)
  using ExecutionSignature = void(_1, _3);
#elif defined(NoScatter)
  using ScatterType = worklet::ScatterCounting;
#endif
#if defined(OperatorNotConst)
  void operator()(Float32 value, auto& out) { out(value); }
#else
  void operator()(Float32 value, auto& out) const { out(value); }
#endif
};

Float64 SumOfFirst(const AnyVec& a, const AnyVec& b) {
#if defined(AddToInput)
  auto sum = a;
#else
  Vec3f_64 sum = a;
#endif
  return (sum += b)[0];
}

struct Vertex : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, MeshOut);
  void operator()(Float32, auto& mesh) const { mesh.AddCell(CELL_SHAPE_VERTEX, {0}); }
};

void Call(const cont::CellSetExplicit<>& cells, const cont::ArrayHandle<Float32>& values,
          const cont::ArrayHandle<Vec2f>& ends) {
  const cont::Invoker invoke;
#if defined(WrongType)
  invoke(First{}, cells, std::vector<Float32>(), values);
#elif defined(ReadOnlyOutput)
  invoke(First{}, cont::UnknownCellSet(cells), values, cont::ArrayHandleIndex(1));
#elif defined(TooFew)
  invoke(First{}, cells, values);
#elif defined(TooMany)
  invoke(First{}, cells, values, values, 4);
#else
  invoke(First{}, cells, values, values);
#endif
  invoke(Start{}, ends, ends);
  invoke(Copy{}, values, values);
#if defined(DataSetForNewMesh)
  invoke(Vertex{}, values, cont::DataSet());
#else
  invoke(Vertex{}, values, cont::NewMesh(cont::DataSet()));
#endif
}
