// Each rank samples the fields at its own footprints. The first gathers them, lays the lines out by their
// numbers of steps, and puts each footprint in its place by its seed and step.
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;
using cont::DataSet;

/// Gives each point of the lines its row among the footprints of all ranks, and its time.
struct Order : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn, WholeArrayIn seedPoints, WholeArrayOut rows, WholeArrayOut times);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4);

  Id FirstRow;

  VIZLET_EXEC void operator()(Id index, const Footprint& footprint, const auto& seedPoints, const auto& rows,
                              const auto& times) const {
    const Id seedPoint = seedPoints.Get(footprint.Seed);
    if (seedPoint < 0) return;
    rows.Set(seedPoint + footprint.Step, FirstRow + index);
    times.Set(seedPoint + footprint.Step, footprint.Time);
  }
};

/// The polylines of the seeds that have moved.
struct Lines {
  std::vector<Id> Offsets{0};
  std::vector<Id> Seeds;
  std::vector<UInt8> BackwardEnds;
  std::vector<UInt8> ForwardEnds;
  /// For each seed, its point; -1 if it has no line.
  std::vector<Id> SeedPoints;

  /// `ends` holds the backward and then the forward end of each seed.
  explicit Lines(const std::vector<std::array<LastStep, 2>>& ends) {
    for (const auto& [backward, forward] : ends) {
      const Id steps = backward.Steps + forward.Steps;
      SeedPoints.push_back(steps > 0 ? Offsets.back() + backward.Steps : -1);
      if (steps == 0) continue;
      Offsets.push_back(Offsets.back() + steps + 1);
      Seeds.push_back(std::ssize(SeedPoints) - 1);
      BackwardEnds.push_back(static_cast<UInt8>(backward.End));
      ForwardEnds.push_back(static_cast<UInt8>(forward.End));
    }
  }
};

/// A block in double precision if there is one, so that the lines are too.
DataSet FindModel(const std::vector<DataSet>& blocks) {
  const auto wide = std::ranges::find(blocks, cont::ScalarType::Float64, [](const DataSet& block) {
    return block.GetCoordinateSystem().GetComponentType();
  });
  return wide != blocks.end() ? *wide : blocks.empty() ? MakeEmptyMesh() : blocks.front();
}

}  // namespace

DataSet MakeSamples(const Domain& domain, const ArrayHandle<Vec3f_64>& places,
                    const std::vector<cont::Field>& fields) {
  DataSet samples = MakePolygonal(cont::CellSetExplicit<>(), places, FindModel(domain.Sampler.GetBlocks()));
  for (const cont::Field& field : fields) cont::AddFieldKeepingOthers(samples, field);
  return samples;
}

DataSet JoinTracks(const DataSet& own, const ArrayHandle<Footprint>& ownFootprints,
                   const std::vector<LastStep>& ownEnds, Id seedCount) {
  const auto received = comm::Gather(std::tuple(own, ownFootprints, ownEnds));
  if (received.empty()) return MakeEmptyMesh();

  std::vector<std::array<LastStep, 2>> ends(static_cast<std::size_t>(seedCount));
  std::vector<DataSet> parts;
  for (const auto& [part, footprints, lastSteps] : received) {
    if (part.GetNumberOfPoints() > 0) parts.push_back(part);
    for (const LastStep& last : lastSteps) ends[static_cast<std::size_t>(last.Seed)][last.Sense > 0] = last;
  }
  const DataSet all = parts.empty() ? own : cont::Append(parts);
  const Lines lines(ends);
  const auto array = [](const auto& values) { return cont::make_ArrayHandle(values, CopyFlag::On); };

  const Id count = lines.Offsets.back();
  const ArrayHandle<Id> seedPoints = array(lines.SeedPoints);
  const auto rows = cont::AllocateArrayHandle<Id>(count);
  const auto times = cont::AllocateArrayHandle<Float64>(count);
  for (Id first = 0; const auto& [part, footprints, lastSteps] : received) {
    cont::Invoker{}(Order{{}, first}, footprints, seedPoints, rows, times);
    first += footprints.GetNumberOfValues();
  }

  cont::CellSetExplicit<> cells;
  cells.Fill(count, array(std::vector<UInt8>(lines.Seeds.size(), CELL_SHAPE_POLY_LINE)),
             cont::ArrayHandleIndex(count), array(lines.Offsets));
  DataSet output(cells, {"points", cont::Gather(all.GetCoordinateSystem().GetData(), rows)});
  output.SetPolygonal(true);
  output.AddPointField("integration-time", times);
  CarryFields(all, cont::Field::Association::Points, rows, output);
  output.AddCellField("seed-id", lines.Seeds);
  output.AddCellField("backward-end", lines.BackwardEnds);
  output.AddCellField("forward-end", lines.ForwardEnds);
  cont::PassFields(own, cont::Field::Association::WholeDataSet, output);
  return output;
}

}  // namespace vizlet::flow
