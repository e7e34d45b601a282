// Stencils, masks, atomics and bit fields on grids, with type-erased arguments.
#include <vizlet/viskores.h>

#include "Print.h"

struct Blur : vizlet::worklet::WorkletPointNeighborhood {
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldOut, FieldOut inner);
  using ExecutionSignature = _3(_2, Boundary, _4);

  template <typename Neighborhood>
  VIZLET_EXEC vizlet::Float64 operator()(const Neighborhood& field,
                                         const vizlet::exec::BoundaryState& boundary,
                                         vizlet::Int32& inner) const {
    const auto low = boundary.MinNeighborIndices(1);
    const auto high = boundary.MaxNeighborIndices(1);
    typename Neighborhood::ValueType sum = 0;
    for (vizlet::IdComponent j = low[1]; j <= high[1]; ++j) {
      for (vizlet::IdComponent i = low[0]; i <= high[0]; ++i) sum += field.Get(i, j, 0);
    }
    inner = boundary.IsRadiusInXBoundary(1) && boundary.IsRadiusInYBoundary(1);
    return static_cast<vizlet::Float64>(sum) / vizlet::ReduceProduct(high - low + vizlet::IdComponent3(1));
  }
};

struct Jump : vizlet::worklet::WorkletCellNeighborhood {
  using ControlSignature = void(CellSetIn, FieldInNeighborhood, FieldIn, FieldOut);
  using ExecutionSignature = void(_2, _3, _4);

  template <typename Portal>
  VIZLET_EXEC void operator()(const vizlet::exec::FieldNeighborhood<Portal>& field, vizlet::Id weight,
                              vizlet::Id& jump) const {
    jump = weight * (field.Get(1, 0, 0) - field.Get(vizlet::Id3(0, -1, 0)));
  }
};

struct Diagonal : vizlet::worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldInOutCell);
  using ExecutionSignature = void(_2, _3, WorkIndex, InputIndex, OutputIndex);
  using MaskType = vizlet::worklet::MaskSelect;

  template <typename Points>
  VIZLET_EXEC void operator()(const Points& points, vizlet::Vec4f& result, vizlet::Id work, vizlet::Id input,
                              vizlet::Id output) const {
    vizlet::Vec<typename Points::ComponentType, 4> corners;
    points.CopyInto(corners);
    result = vizlet::Vec4f_64(vizlet::Magnitude(corners[2] - corners[0]), static_cast<double>(work),
                              static_cast<double>(input), static_cast<double>(output));
  }
};

struct Histogram : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, AtomicArrayInOut bins, AtomicArrayInOut greatest, BitFieldOut odd,
                                WholeArrayInOut flags);
  using ExecutionSignature = void(_1, _2, _3, _4, _5, InputIndex);

  template <typename Bins, typename Bits, typename Flags>
  VIZLET_EXEC void operator()(vizlet::Int32 value, const Bins& bins,
                              const vizlet::exec::AtomicArrayExecutionObject<vizlet::Int32>& greatest,
                              Bits& odd, Flags& flags, vizlet::Id index) const {
    bins.Add(value % bins.GetNumberOfValues(), 1);
    vizlet::Int32 seen = greatest.Get(0);
    while (seen < value && !greatest.CompareExchange(0, &seen, value)) {
    }
    odd.SetBitAtomic(index, value % 2 == 1);
    vizlet::AtomicOr(flags.GetArray(), vizlet::UInt32{1} << value);
    vizlet::AtomicAdd(flags.GetArray() + 1, 2, vizlet::MemoryOrder::Relaxed);
  }
};

struct Toggle : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, BitFieldIn, BitFieldInOut, WholeArrayOut);
  using ExecutionSignature = void(_1, _2, _3, _4, WorkIndex);
  using MaskType = vizlet::worklet::MaskIndices;

  template <typename In, typename InOut, typename Portal>
  VIZLET_EXEC void operator()(vizlet::Id index, const In& in, InOut& bits, Portal& order,
                              vizlet::Id work) const {
    bits.XorBitAtomic(index, in.GetBit(index));
    order.Set(work, index);
  }
};

struct Pick : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldOut);
  using ScatterType = vizlet::worklet::ScatterPermutation<>;

  template <typename T, typename U>
  VIZLET_EXEC void operator()(const T& in, U& out) const {
    out = static_cast<U>(in);
  }
};

struct Repeat : vizlet::worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldInOut);
  using ExecutionSignature = void(_1, _2, VisitIndex);
  using ScatterType = vizlet::worklet::ScatterCounting;
  using MaskType = vizlet::worklet::MaskSelect;

  template <typename Counts>
  static ScatterType MakeScatter(const Counts& counts) {
    return ScatterType(counts);
  }
  VIZLET_EXEC void operator()(vizlet::Id in, vizlet::Id& out, vizlet::IdComponent visit) const {
    out = 10 * in + visit;
  }
};

struct Describe {
  template <typename T, typename S>
  void operator()(const vizlet::cont::ArrayHandle<T, S>& array, const char* label) const {
    std::cout << label << ": " << array.GetNumberOfValues() << " values of " << sizeof(T) << " bytes\n";
  }
  template <vizlet::IdComponent Dimension>
  void operator()(const vizlet::cont::CellSetStructured<Dimension>& cells, const char* label) const {
    std::cout << label << ": " << cells.GetCellDimensions() << " cells of shape "
              << int{cells.GetCellShape(0)} << "\n";
  }
};

int main() {
  using namespace vizlet::cont;
  using vizlet::Id;
  Initialize();
  DataSet grid = DataSetBuilderUniform::Create(vizlet::Id2(4, 3), vizlet::Vec2f(1, 2), vizlet::Vec2f(3, 4));
  const std::vector<vizlet::Int32> digits{3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8};
  grid.AddPointField("digits", digits);
  grid.AddCellField("ids", make_ArrayHandle<Id>({2, 7, 1, 8, 2, 8}));
  const UnknownArrayHandle field = grid.GetField("digits").GetData();
  const auto structured = grid.GetCellSet().ResetCellSetList<CellSetListStructured2D>();
  CastAndCall(field, Describe{}, "digits");
  CastAndCall(structured, Describe{}, "grid");
  grid.GetCoordinateSystem().GetData().CastAndCall(Describe{}, "points");
  std::cout << "types: " << field.IsType<ArrayHandle<vizlet::Int32>>() << field.CanConvert<ArrayHandle<Id>>()
            << field.IsBaseComponentType<vizlet::Int32>() << IsType<ArrayHandle<vizlet::Int32>>(field)
            << grid.GetCellSet().IsType<CellSetStructured<3>>()
            << grid.GetCoordinateSystem().GetData().IsType<ArrayHandleUniformPointCoordinates>()
            << grid.GetCellSet().NewInstance().GetNumberOfPoints() << "\n";

  Invoker invoke;
  ArrayHandle<vizlet::Float64> blurred;
  ArrayHandle<vizlet::Int32> inner;
  invoke(Blur{}, structured,
         field.ResetTypes<vizlet::List<vizlet::Float32, vizlet::Int32>, VIZLET_DEFAULT_STORAGE_LIST>(),
         blurred, inner);
  Print("blurred", blurred);
  Print("inner", inner);
  Print("range", ArrayRangeCompute(blurred));

  ArrayHandle<Id> jumps;
  invoke(Jump{}, structured, Cast<ArrayHandle<Id>>(grid.GetCellField("ids").GetData()),
         ArrayHandleCounting<Id>(1, 1, 6), jumps);
  Print("jumps", jumps);

  ArrayHandle<vizlet::Vec4f> diagonals;
  diagonals.AllocateAndFill(6, vizlet::Vec4f(-1));
  invoke(Diagonal{}, vizlet::worklet::MaskSelect(make_ArrayHandle<vizlet::UInt8>({0, 1, 0, 0, 1, 1})),
         structured, grid.GetCoordinateSystem(), diagonals);
  Print("diagonals", diagonals);
  const DataSet stretched =
      DataSetBuilderRectilinear::Create(std::vector<double>{0, 3, 8, 20}, std::vector<double>{0, 4, 16});
  invoke(Diagonal{}, vizlet::worklet::MaskSelect(make_ArrayHandle({1, 1, 1, 1, 1, 1})), structured,
         stretched.GetCoordinateSystem().GetDataAsMultiplexer(), diagonals);
  Print("stretched", diagonals);

  ArrayHandle<Id> bins;
  bins.AllocateAndFill(4, 0);
  auto greatest = make_ArrayHandle<vizlet::Int32>({0});
  auto flags = make_ArrayHandle<vizlet::UInt32>({0, 0});
  BitField odd;
  odd.Allocate(12);
  invoke(Histogram{}, field.AsArrayHandle<ArrayHandle<vizlet::Int32>>(), bins,
         ArrayHandle<vizlet::Int32>(greatest), odd, flags);
  Print("bins", bins);
  Print("odd", make_ArrayHandleBitField(odd));
  std::cout << "greatest " << greatest.GetReadPointer()[0] << ", flags " << flags.GetReadPointer()[0] << " "
            << flags.GetReadPointer()[1] << ", odd " << Algorithm::CountSetBits(odd) << "\n";

  BitField toggled;
  Algorithm::Fill(toggled, true, 12);
  ArrayHandle<Id> order;
  order.Allocate(3);
  invoke(Toggle{}, vizlet::worklet::MaskIndices(make_ArrayHandle<Id>({9, 2, 0})), ArrayHandleIndex(12), odd,
         toggled, order);
  Print("order", order);
  Algorithm::BitFieldToUnorderedSet(toggled, order);
  Algorithm::Sort(order);
  Print("still set", order);

  UnknownArrayHandle picked = field.NewInstance();
  using Integers = vizlet::List<vizlet::Int32, Id>;
  invoke(Pick{}, Pick::ScatterType(make_ArrayHandle<Id>({5, 5, 0})),
         field.ResetTypes<Integers, StorageListBasic>(), picked.ResetTypes<Integers, StorageListBasic>());
  Print("picked", picked.ExtractComponent<vizlet::Int32>(0));
  const UnknownArrayHandle vectors = diagonals;
  vectors.CastAndCallWithExtractedArray([](const auto& array) {
    const auto last = array.ReadPortal().Get(5);
    std::cout << "extracted: " << array.GetNumberOfComponents() << " " << last.GetNumberOfComponents() << " "
              << static_cast<double>(last[0]) << "\n";
  });

  ArrayHandle<Id> repeated;
  repeated.AllocateAndFill(5, -1);
  invoke(Repeat{}, Repeat::MakeScatter(make_ArrayHandle({2, 0, 3})),
         Repeat::MaskType(make_ArrayHandle({1, 1, 1, 0, 1})), ArrayHandleIndex(3), repeated);
  Print("repeated", repeated);

  try {
    invoke(Jump{}, structured, ArrayHandle<Id>(jumps), ArrayHandleCounting<Id>(1, 1, 5), order);
  } catch (const ErrorBadValue&) {
    std::cout << "wrong size\n";
  }
  try {
    SetStderrLogLevel(LogLevel::Off);
    field.AsArrayHandle(blurred);
  } catch (const ErrorBadType&) {
    std::cout << "wrong type\n";
  }
  const vizlet::RangeId3 extent(vizlet::Id3(0), vizlet::Id3(4, 3, 1));
  std::cout << extent << " " << extent.Dimensions() << " " << extent.Contains(vizlet::Id3(4, 0, 0)) << "\n";
}
