// Contour beside its floor: the time that it takes just to read the input and write the output once.
#include <atomic>
#include <numeric>

#include "benchmarks/Race.h"
#include "support/BuiltInFilters.h"
#include "support/Cubes.h"

namespace vizlet::test {
namespace {

std::vector<cont::Buffer> BuffersOf(const cont::DataSet& mesh) {
  std::vector<cont::Buffer> buffers{mesh.GetField(0).GetData().GetBuffer()};
  if (mesh.GetCellSet().GetKind() != cont::CellSetKind::Structured) {
    buffers.insert(buffers.end(), {mesh.GetCellSet().GetConnectivity().GetBuffer(),
                                   mesh.GetCoordinateSystem().GetData().GetBuffer()});
  }
  return buffers;
}

void Contour(benchmark::State& state, const std::string& kind, Id side) {
  cont::DataSet mesh = WithField(MakeCube(kind, Id3(side)), "f", [](const Vec3f_64& point) {
    const Vec3f_64 angle = (point + Vec3f_64(1)) * 2 * TwoPi();
    return Sin(angle[0]) * Cos(angle[1]) + Sin(angle[1]) * Cos(angle[2]) + Sin(angle[2]) * Cos(angle[0]);
  });
  mesh.AddPointField("f", mesh.GetField("f").GetDataAsDefaultFloat());
  const auto contour = [&] { return Filtered("contour", {{"values", "0.1"}}, mesh); };
  const std::vector<cont::Buffer> outputs = BuffersOf(contour());
  const auto touch = [&] {
    std::atomic<UInt32> sum = 0;
    for (const cont::Buffer& buffer : BuffersOf(mesh)) {
      const auto words = cont::make_ArrayHandleOver<UInt32>(buffer).ReadPortal();
      cont::ForEachRange(words.GetNumberOfValues(), [&](Id begin, Id end) {
        sum += std::reduce(words.GetArray() + begin, words.GetArray() + end);
      });
    }
    for (const cont::Buffer& buffer : outputs)
      cont::ArrayHandle<UInt32>().AllocateAndFill(static_cast<Id>(buffer.GetNumberOfBytes() / 4), sum);
  };
  Race(state, contour, touch);
}

BENCHMARK_CAPTURE(Contour, grid, "uniform", 256)->Iterations(30)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Contour, tetrahedra, "tetrahedra", 96)->Iterations(30)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Contour, hexahedra, "hexahedra", 128)->Iterations(30)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Contour, wedges, "wedges", 128)->Iterations(30)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace vizlet::test
