// Two time steps are held at once. All particles drift from the one to the other, the fields of both are
// blended at their footprints, and the next step takes the earlier one's place.
#include "Flow.h"
#include "pathlines/Drifter.h"
#include "streamlines/Steps.h"

namespace vizlet::flow {
namespace {

using cont::ArrayHandle;
using cont::DataSet;
using cont::Field;

struct DriftThrough : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn drifter, ExecObject, ExecObject, ExecObject, ExecObject,
                                FieldOut moved, EmitOut places, EmitOut footprints, EmitOut times);

  flow::Limits Limits;
  Extent Before;
  Extent After;
  Range Times;
  /// When the particles started, and when they stop.
  Range Flight;

  VIZLET_EXEC void operator()(const Drifter& drifter, const exec::MeshSampler& earlier,
                              const auto& earlierBlocks, const exec::MeshSampler& later,
                              const auto& laterBlocks, Drifter& moved, auto& places, auto& footprints,
                              auto& times) const {
    Interval flow{{{earlier, earlierBlocks, Before}, {later, laterBlocks, After}}, Times};
    moved = drifter;
    moved.Drift(flow, Min(Times.Max, Flight.Max), Limits, [&](const Vec3f_64& foot) {
      places(foot);
      footprints(Footprint{moved.Seed, moved.Steps, moved.Time - Flight.Min});
      times(moved.Time);
    });
  }
};

struct BlendInTime : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn time, FieldIn, FieldIn, FieldIn, FieldIn, FieldOut);

  Range Times;

  VIZLET_EXEC void operator()(Float64 time, UInt8 earlierGrade, const AnyVec& earlier, UInt8 laterGrade,
                              const AnyVec& later, AnyVecOut& blend) const {
    const Float64 share = earlierGrade == 0 ? 1 : laterGrade == 0 ? 0 : (time - Times.Min) / Times.Length();
    for (IdComponent i = 0; i < blend.GetNumberOfComponents(); ++i)
      blend[i] = share == 0   ? earlier[i]
                 : share == 1 ? later[i]
                              : earlier[i] + (later[i] - earlier[i]) * share;
  }
};

/// The footprints as points with the fields that both steps have. Labels and integers are the earlier's.
DataSet SampleBetween(const Domain& earlier, const Domain& later, const Range& span,
                      const ArrayHandle<Vec3f_64>& places, const ArrayHandle<Float64>& times) {
  const cont::SampledFields before = cont::SampleFields(earlier.Sampler, {"points", places});
  const cont::SampledFields after = cont::SampleFields(later.Sampler, {"points", places});
  std::vector<Field> fields{cont::make_FieldPoint("time", times)};
  for (const Field& field : before.Fields) {
    const auto other = std::ranges::find(after.Fields, field.GetName(), &Field::GetName);
    if (other == after.Fields.end() || other->GetNumberOfComponents() != field.GetNumberOfComponents())
      continue;
    fields.push_back(field);
    if (field.HoldsLabels() || !cont::IsFloatingPoint(field.GetComponentType()) ||
        !cont::IsNumeric(other->GetComponentType()))
      continue;
    const auto blend = cont::WriteAs<AnyVec>(field);
    cont::Invoker{}(BlendInTime{{}, span}, times, before.Grades, cont::ReadAs<AnyVec>(field.GetData()),
                    after.Grades, cont::ReadAs<AnyVec>(other->GetData()), blend);
    fields.back().SetData(blend);
  }
  return MakeSamples(earlier, places, fields);
}

Domain ReadDomain(const cont::TimeSeries& series, std::size_t step, const plugin::Arguments& arguments) {
  const cont::DataTree tree = series.Read(step);
  const Input input(tree, arguments, {"field"});
  if (!input.GetBounds().IsNonEmpty()) {
    throw cont::ErrorFilterExecution("there is no mesh with the field \"" + arguments.GetText("field") +
                                     "\" at the time " + FormatNumber(series.Times[step]) +
                                     "; start later with delay, or stop sooner with time");
  }
  return MakeDomain(input, arguments);
}

/// When the particles start and stop, and the last step that is not after their start.
std::pair<Range, std::size_t> PlanFlight(const std::vector<Float64>& times,
                                         const plugin::Arguments& arguments) {
  const Float64 start = times.front() + arguments.GetNumber("delay");
  if (start >= times.back()) {
    throw cont::ErrorUsage("delay=" + arguments.GetText("delay") + ": the time steps span only " +
                           FormatNumber(times.back() - times.front()));
  }
  return {{start, Min(times.back(), start + ReadLimits(arguments).Time)},
          pipeline::FindTimeStep(times, start)};
}

cont::DataTree Pathlines(const cont::TimeSeries& series, const plugin::Arguments& arguments) {
  if (series.GetNumberOfSteps() < 2) {
    arguments.Note("the input has one time step, so the paths are those of a steady flow");
    return TraceSteadyFlow(series.Read(0), arguments, {1}, 0, 0);
  }
  const auto [flight, first] = PlanFlight(series.Times, arguments);
  const cont::DataTree start = series.Read(first);
  const Input input(start, arguments, {"field"});
  if (start.GetNumberOfPoints() == 0) return MakeEmptyMesh();
  Domain earlier = MakeDomain(input, arguments);
  const std::vector<Vec3f_64> seeds = PlaceSeeds(input, earlier, arguments);
  std::vector<Drifter> moving;
  moving.reserve(seeds.size());
  for (const Vec3f_64& seed : seeds) moving.push_back({std::ssize(moving), seed, flight.Min});

  std::vector<DataSet> samples;
  std::vector<ArrayHandle<Footprint>> footprints;
  std::vector<LastStep> ends;
  Id total = 0;
  for (std::size_t step = first + 1; !moving.empty(); ++step) {
    const Range span(series.Times[step - 1], series.Times[step]);
    Domain later = ReadDomain(series, step, arguments);
    if (span.Length() > 0) {
      ArrayHandle<Drifter> moved;
      ArrayHandle<Vec3f_64> places;
      ArrayHandle<Float64> times;
      cont::Invoker{}(DriftThrough{{}, ReadLimits(arguments), earlier.Extent, later.Extent, span, flight},
                      cont::make_ArrayHandleMove(std::exchange(moving, {})), earlier.Sampler,
                      BlockPortals{{}, earlier.Blocks}, later.Sampler, BlockPortals{{}, later.Blocks}, moved,
                      places, footprints.emplace_back(), times);
      CheckLinesFit(total += places.GetNumberOfValues());
      samples.push_back(SampleBetween(earlier, later, span, places, times));
      for (const Drifter& drifter : moved.ReadSpan()) {
        const Ending end = drifter.End == Ending::None && span.Max >= flight.Max ? Ending::Time : drifter.End;
        if (end == Ending::None)
          moving.push_back(drifter);
        else
          ends.push_back({drifter.Seed, 1, Max(drifter.Steps, Id{0}), end});
      }
    }
    earlier = std::move(later);
  }
  const DataSet paths = JoinTracks(samples.empty() ? MakeSamples(earlier, {}, {}) : cont::Append(samples),
                                   cont::Concatenate(footprints), ends, std::ssize(seeds));
  if (paths.GetNumberOfCells() == 0) arguments.Note("there are no paths: every seed is outside the mesh");
  return paths;
}

}  // namespace

plugin::Filter PathlinesFilter() {
  const Range positive(0, Infinity64());
  return {
      .Name = "pathlines",
      .Summary = "Follows particles from seeds through the time steps, and gives a line for each.",
      .Parameters = ListTracingParameters(
          {plugin::NumberParameter("delay", 0, "How long after the first time step the particles start.",
                                   positive),
           plugin::NumberParameter("time", 0, "How long they fly; 0 is until the last time step.", positive),
           plugin::IntegerParameter("steps", 10000, "The most steps of a particle.", {1, Infinity64()})}),
      .RunOverTime = Pathlines,
      .NeedsMesh = true,
      .Keywords = {"particle path", "particle tracer", "trajectory", "transient", "unsteady"}};
}

}  // namespace vizlet::flow
