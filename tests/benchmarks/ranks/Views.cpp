// Generated views against the loops that one would write by hand.
#include <numeric>

#include <vizlet/comm/Serialize.h>

#include "benchmarks/Race.h"

namespace vizlet::test {
namespace {

/// The peer only copies; ours also checks the length and, with `IsMessage`, adds a header and a checksum.
template <bool IsMessage>
void StridedColumn(benchmark::State& state) {
  const auto rows = static_cast<std::size_t>(state.range(0));
  const auto columns = static_cast<std::size_t>(state.range(1));
  std::vector<float> matrix(rows * columns);
  std::iota(matrix.begin(), matrix.end(), 0.F);
  std::vector<float> buffer(rows + 8);
  const std::size_t repeats = (std::size_t{1} << 20) / rows;
  const auto viewOf = [&](std::size_t column) {
    return make_view<float>(static_cast<Id>(rows),
                            [=, values = matrix.data()](VIZLET_VIEW_EMITTER(float) out) {
                              for (std::size_t row = 0; row < rows; ++row)
                                out(values[row * columns + column]);
                            });
  };
  const auto ours = [&] {
    const std::span bytes = std::as_writable_bytes(std::span(buffer));
    for (std::size_t turn = 0; turn < repeats; ++turn) {
      if constexpr (IsMessage) {
        comm::SerializeInto(bytes, viewOf(turn % columns));
      } else {
        comm::Writer(bytes.data(), bytes.size())(viewOf(turn % columns));
      }
      benchmark::ClobberMemory();
    }
  };
  Race(state, ours, [&] {
    for (std::size_t turn = 0; turn < repeats; ++turn) {
      const float* const from = matrix.data() + turn % columns;
      float* const to = buffer.data();
      for (std::size_t row = 0; row < rows; ++row) to[row] = from[row * columns];
      benchmark::ClobberMemory();
    }
  });
  if (comm::Deserialize<view<float>>(comm::Serialize(viewOf(3)))[2] != matrix[2 * columns + 3])
    state.SkipWithError("the column is wrong");
}

/// The peer appends each length and text to a vector. Ours makes a whole message, with its checksum.
void Strings(benchmark::State& state) {
  std::vector<std::string> names;
  for (std::size_t i = 0; std::ssize(names) < state.range(0); ++i) names.emplace_back(4 + i * 7919 % 41, 'x');
  const auto ours = [&] {
    const auto generate = [&](VIZLET_VIEW_EMITTER(std::string) out) {
      for (const std::string& name : names) out(name);
    };
    benchmark::DoNotOptimize(comm::Serialize(make_view<std::string>(std::ssize(names), generate)));
  };
  Race(state, ours, [&] {
    std::vector<char> buffer;
    for (const std::string& name : names) {
      const auto size = std::bit_cast<std::array<char, 8>>(UInt64{name.size()});
      buffer.insert(buffer.end(), size.begin(), size.end());
      buffer.insert(buffer.end(), name.begin(), name.end());
    }
    benchmark::DoNotOptimize(buffer.data());
  });
}

BENCHMARK(StridedColumn<false>)->Args({1 << 20, 100})->Args({1000, 100})->Iterations(100);
BENCHMARK(StridedColumn<true>)->Args({1 << 20, 100})->Args({1000, 100})->Iterations(100);
BENCHMARK(Strings)->Arg(1000)->Arg(1000000)->Iterations(50);

}  // namespace
}  // namespace vizlet::test
