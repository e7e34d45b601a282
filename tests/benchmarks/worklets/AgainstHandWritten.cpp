// Each worklet beside the same loop written by hand on oneTBB, over the same memory.
#include <random>

#include <tbb/parallel_for.h>

#include "benchmarks/Race.h"
#include "support/Cubes.h"

namespace vizlet::test {
namespace {

using cont::ArrayHandle;

template <std::invocable<Id> Body>
void ByHand(Id count, const Body& body) {
  tbb::parallel_for(tbb::blocked_range<Id>(0, count), [body](const tbb::blocked_range<Id>& range) {
    for (Id i = range.begin(), end = range.end(); i < end; ++i) body(i);
  });
}

ArrayHandle<Float32> Ramp(Id count) {
  return cont::Snapshot(cont::ArrayHandleCounting<Float32>(0, 1e-3F, count));
}

/// Runs the race, and then checks that the two computed the same.
void RaceAndCompare(benchmark::State& state, const ArrayHandle<Float32>& out, const auto& ours,
                    const auto& peer) {
  Race(state, ours, peer);
  const std::vector<Float32> byHand(out.ReadSpan().begin(), out.ReadSpan().end());
  out.Fill(-1);
  ours();
  if (!std::ranges::equal(byHand, out.ReadSpan())) state.SkipWithError("the worklet and the loop disagree");
}

struct Hypotenuse : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, FieldIn, FieldOut);
  using ExecutionSignature = _3(_1, _2);
  Float32 operator()(Float32 a, Float32 b) const { return Sqrt(a * a + b * b); }
};

void FieldMap(benchmark::State& state) {
  constexpr Id count = 1 << 24;
  const auto a = Ramp(count);
  const auto b = Ramp(count);
  const auto out = Ramp(count);
  RaceAndCompare(
      state, out, [&] { cont::Invoker{}(Hypotenuse{}, a, b, out); },
      [&] {
        ByHand(count, [x = a.ReadSpan().data(), y = b.ReadSpan().data(), to = out.WriteSpan().data()](Id i) {
          to[i] = std::sqrt(x[i] * x[i] + y[i] * y[i]);
        });
      });
}

struct CellMean : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint, FieldOutCell);
  using ExecutionSignature = _3(PointCount, _2);
  Float32 operator()(IdComponent count, const auto& values) const {
    Float32 sum = 0;
    for (IdComponent i = 0; i < count; ++i) sum += values[i];
    return sum / static_cast<Float32>(count);
  }
};

void CellVisitOfAGrid(benchmark::State& state) {
  constexpr Id side = 256;
  const auto values = Ramp(side * side * side);
  const auto out = Ramp((side - 1) * (side - 1) * (side - 1));
  const cont::CellSetStructured<3> cells{Id3(side)};
  RaceAndCompare(
      state, out, [&] { cont::Invoker{}(CellMean{}, cells, values, out); },
      [&] {
        ByHand((side - 1) * (side - 1), [n = cells.GetPointDimensions()[0], from = values.ReadSpan().data(),
                                         to = out.WriteSpan().data()](Id row) {
          const Float32* a = from + (row + row / (n - 1)) * n;
          const Float32* b = a + n * n;
          for (Id i = 0; i < n - 1; ++i)
            to[row * (n - 1) + i] =
                (0 + a[i] + a[i + 1] + a[i + n + 1] + a[i + n] + b[i] + b[i + 1] + b[i + n + 1] + b[i + n]) /
                8;
        });
      });
}

void CellVisitOfTetrahedra(benchmark::State& state) {
  const auto cells = MakeCube("tetrahedra", Id3(96)).GetCellSet().AsCellSet<cont::CellSetSingleType<>>();
  const auto ids = cont::make_ArrayHandleOver<Int32>(cells.GetConnectivity().GetBuffer());
  const auto values = Ramp(cells.GetNumberOfPoints());
  const auto out = Ramp(cells.GetNumberOfCells());
  RaceAndCompare(
      state, out, [&] { cont::Invoker{}(CellMean{}, cells, values, out); },
      [&] {
        ByHand(cells.GetNumberOfCells(), [id = ids.ReadSpan().data(), from = values.ReadSpan().data(),
                                          to = out.WriteSpan().data()](Id cell) {
          Float32 sum = 0;
          for (Id i = 0; i < 4; ++i) sum += from[id[4 * cell + i]];
          to[cell] = sum / 4;
        });
      });
}

void CellVisitOfMixedCells(benchmark::State& state) {
  const auto cells = MakeCube("mixed", Id3(96)).GetCellSet().AsCellSet<cont::CellSetExplicit<>>();
  const auto ids = cont::make_ArrayHandleOver<Int32>(cells.GetConnectivity().GetBuffer());
  const auto offsets = cont::make_ArrayHandleOver<Int32>(cells.GetOffsets().GetBuffer());
  const auto values = Ramp(cells.GetNumberOfPoints());
  const auto out = Ramp(cells.GetNumberOfCells());
  RaceAndCompare(
      state, out, [&] { cont::Invoker{}(CellMean{}, cells, values, out); },
      [&] {
        ByHand(cells.GetNumberOfCells(),
               [id = ids.ReadSpan().data(), first = offsets.ReadSpan().data(),
                from = values.ReadSpan().data(), to = out.WriteSpan().data()](Id cell) {
                 Float32 sum = 0;
                 for (Id i = first[cell]; i < first[cell + 1]; ++i) sum += from[id[i]];
                 to[cell] = sum / static_cast<Float32>(first[cell + 1] - first[cell]);
               });
      });
}

struct SumByKey : worklet::WorkletReduceByKey {
  using ControlSignature = void(KeysIn, ValuesIn, ReducedValuesOut);
  using ExecutionSignature = _3(_2);
  Float32 operator()(const auto& values) const {
    Float32 sum = 0;
    for (IdComponent i = 0; i < values.GetNumberOfComponents(); ++i) sum += values[i];
    return sum;
  }
};

void ReduceByKey(benchmark::State& state) {
  std::mt19937 random(1);
  std::vector<Id> labels(1 << 23);
  for (Id& label : labels) label = static_cast<Id>(random() % (1 << 20));
  const worklet::Keys<Id> keys(cont::make_ArrayHandle(labels, CopyFlag::Off));
  const auto values = Ramp(keys.GetNumberOfValues());
  const auto out = Ramp(keys.GetInputRange());
  RaceAndCompare(
      state, out, [&] { cont::Invoker{}(SumByKey{}, keys, values, out); },
      [&] {
        ByHand(keys.GetInputRange(), [order = keys.GetSortedValuesMap().ReadSpan().data(),
                                      first = keys.GetOffsets().ReadSpan().data(),
                                      from = values.ReadSpan().data(), to = out.WriteSpan().data()](Id key) {
          Float32 sum = 0;
          for (Id i = first[key]; i < first[key + 1]; ++i) sum += from[order[i]];
          to[key] = sum;
        });
      });
}

BENCHMARK(FieldMap)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(CellVisitOfAGrid)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(CellVisitOfTetrahedra)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(CellVisitOfMixedCells)->Iterations(100)->Unit(benchmark::kMillisecond);
BENCHMARK(ReduceByKey)->Iterations(100)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vizlet::test
