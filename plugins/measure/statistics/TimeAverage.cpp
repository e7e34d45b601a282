#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/vizlet.h>

#include "Measure.h"
#include "statistics/Series.h"

namespace vizlet::measure {
namespace {

using cont::Field;

/// What one number has been in the steps so far.
struct Running {
  Float64 Weight = 0;
  Float64 Mean = 0;
  /// The weighted sum of the squared distances from the mean.
  Float64 Spread = 0;
  Range Extremes;
};

struct AddStep : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn value, FieldInOut running);
  static constexpr bool HasVectorVariants = false;

  Float64 Weight;

  VIZLET_EXEC void operator()(Float64 value, Running& running) const {
    if (!IsFinite(value)) return;
    running.Extremes.Include(value);
    if (Weight == 0) return;
    running.Weight += Weight;
    const Float64 gap = value - running.Mean;
    running.Mean += gap * (Weight / running.Weight);
    running.Spread += Weight * gap * (value - running.Mean);
  }
};

struct Finish : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn running, FieldOut mean, FieldOut min, FieldOut max,
                                FieldOut deviation);
  static constexpr bool HasVectorVariants = false;

  VIZLET_EXEC void operator()(const Running& running, Float64& mean, Float64& min, Float64& max,
                              Float64& deviation) const {
    mean = running.Weight > 0 ? running.Mean : Nan64();
    min = running.Extremes.IsNonEmpty() ? running.Extremes.Min : Nan64();
    max = running.Extremes.IsNonEmpty() ? running.Extremes.Max : Nan64();
    deviation = running.Weight > 0 ? Sqrt(running.Spread / running.Weight) : Nan64();
  }
};

/// A field of the first step, and its numbers' histories.
struct Track {
  std::size_t Block;
  Field First;
  cont::ArrayHandle<Running> Numbers;
};

std::vector<Track> StartTracks(const cont::DataTree& first, const std::string& name) {
  std::vector<Track> tracks;
  Float64 numbers = 0;
  for (std::size_t block = 0; const cont::DataSet& leaf : first.GetLeaves()) {
    for (const Field& field : leaf.GetFields()) {
      const bool isValue = field.IsWholeDataSetField() == leaf.IsTable() && !field.HoldsLabels() &&
                           !field.HasRole(cont::FieldRole::HigherOrderDegrees) &&
                           field.GetName() != "HigherOrderDegrees";
      if (!cont::IsNumeric(field.GetComponentType()) || (name.empty() ? !isValue : field.GetName() != name))
        continue;
      tracks.push_back({block, field, {}});
      numbers += static_cast<Float64>(field.GetNumberOfValues() * field.GetNumberOfComponents());
    }
    ++block;
  }
  cont::CheckFitsInMemory(numbers * (sizeof(Running) + 4 * sizeof(Float64)), "the averages of these fields");
  for (const Track& track : tracks)
    track.Numbers.AllocateAndFill(track.First.GetNumberOfValues() * track.First.GetNumberOfComponents(), {});
  return tracks;
}

/// The values of `field`, which `now` has in `step`, at the points or cells of `first`. A mesh that moves may
/// be divided among the ranks differently in each step.
cont::UnknownArrayHandle Align(const Field& field, const cont::DataSet& now, const Track& track,
                               const cont::DataSet& first, std::size_t step) {
  const Field::Association place = field.GetAssociation();
  const bool isOnMesh = !field.IsWholeDataSetField();
  const auto count = [&](const Field& counted, const cont::DataSet& leaf) {
    return comm::AllReduce(isOnMesh ? comm::CountWhole(leaf, place) : counted.GetNumberOfValues(),
                           std::ranges::max);
  };
  const Id size = count(field, now);
  if (size != count(track.First, first) ||
      field.GetNumberOfComponents() != track.First.GetNumberOfComponents()) {
    throw cont::ErrorFilterExecution('"' + field.GetName() + "\" has another size in step " +
                                     std::to_string(step) +
                                     " than in the first; resample a mesh that changes onto a fixed one");
  }
  if (!isOnMesh || comm::GetNumberOfRanks() == 1) return field.GetData();
  const auto held = comm::GetGlobalIds(now, place);
  const auto wanted = comm::GetGlobalIds(first, place);
  return comm::AllReduce(std::ranges::equal(held.ReadSpan(), wanted.ReadSpan()), std::logical_and())
             ? field.GetData()
             : comm::FetchValues(field.GetData(), held, wanted, size);
}

void AddResults(const Track& track, cont::DataSet& leaf) {
  const std::array<cont::ArrayHandle<Float64>, 4> results;
  cont::Invoker{}(Finish{}, track.Numbers, results[0], results[1], results[2], results[3]);
  const Field& first = track.First;
  const bool isSingle = first.GetComponentType() == cont::ScalarType::Float32;
  if (!first.HoldsLabels()) leaf.RemoveField(first.GetName(), first.GetAssociation());
  // The mean comes last, and so takes the field's roles.
  for (std::size_t index = results.size(); index-- > 0;) {
    const cont::UnknownArrayHandle values(cont::ScalarType::Float64, first.GetNumberOfComponents(),
                                          results[index].GetStorage().GetBuffer());
    Field result = first.WithData(isSingle ? values.ConvertTo(cont::ScalarType::Float32) : values);
    result.SetName(first.GetName() + std::array{"_mean", "_min", "_max", "_deviation"}[index]);
    leaf.AddField(result);
  }
}

cont::DataTree TimeAverage(const cont::TimeSeries& input, const plugin::Arguments& arguments) {
  const std::vector<Float64>& times = input.Times;
  const bool isOverTime =
      arguments.GetText("weights") == "time" && times.size() > 1 && times.back() > times.front();
  const cont::DataTree first = input.Read(0);
  const std::vector<cont::DataSet> firstLeaves = first.GetLeaves();
  const std::vector<Track> tracks = StartTracks(first, arguments.GetText("field"));
  for (std::size_t step = 0; step < input.GetNumberOfSteps(); ++step) {
    const Float64 weight =
        isOverTime ? times[Min(step + 1, times.size() - 1)] - times[step > 0 ? step - 1 : 0] : 1;
    const std::vector<cont::DataSet> leaves = (step == 0 ? first : input.Read(step)).GetLeaves();
    for (const Track& track : tracks) {
      const std::string& name = track.First.GetName();
      const Field* field = track.Block < leaves.size()
                               ? leaves[track.Block].FindField(name, track.First.GetAssociation())
                               : nullptr;
      if (field == nullptr || !cont::IsNumeric(field->GetComponentType())) {
        arguments.Note('"' + name + "\" is averaged only over the steps that have it");
        continue;
      }
      const cont::UnknownArrayHandle values =
          Align(*field, leaves[track.Block], track, firstLeaves[track.Block], step);
      cont::Invoker{}(AddStep{{}, weight}, cont::ArrayHandleAnyNumbers(values), track.Numbers);
    }
  }
  std::size_t block = 0;
  return first.MapLeaves([&](cont::DataSet leaf) {
    for (const Track& track : tracks) {
      if (track.Block == block) AddResults(track, leaf);
    }
    ++block;
    return leaf;
  });
}

}  // namespace

plugin::Filter TimeAverageFilter() {
  return {.Name = "time-average",
          .Summary =
              "Replaces each field with its mean, extremes and standard deviation through the time steps, at "
              "each point or cell.",
          .Parameters = {plugin::FieldParameter("field", AnyFieldOrColumn(true),
                                                "A field or column. Without it, every numeric one but ids."),
                         plugin::ChoiceParameter(
                             "weights", {"steps", "time"},
                             "Whether all steps count alike, or each by the time around it.")},
          .RunOverTime = TimeAverage,
          .GhostLayers = 0};
}

}  // namespace vizlet::measure
