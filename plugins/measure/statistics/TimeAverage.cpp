#include <map>

#include "Measure.h"
#include "statistics/SameMesh.h"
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

/// A value that is not finite or is blanked does not count.
struct AddStep : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn value, WholeArrayIn ghostFlags, FieldInOut running);
  using ExecutionSignature = void(InputIndex, _1, _2, _3);

  Float64 Weight;
  IdComponent Components;
  UInt8 HiddenBit;

  VIZLET_EXEC void operator()(Id index, Float64 value, const auto& flags, Running& running) const {
    if (!IsFinite(value) ||
        (flags.GetNumberOfValues() > 0 && (flags.Get(index / Components) & HiddenBit) != 0))
      return;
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

  VIZLET_EXEC void operator()(const Running& running, Float64& mean, Float64& min, Float64& max,
                              Float64& deviation) const {
    mean = min = max = deviation = Nan64();
    if (!running.Extremes.IsNonEmpty()) return;
    min = running.Extremes.Min;
    max = running.Extremes.Max;
    // A value that only one step has spans no time.
    mean = running.Weight > 0 ? running.Mean : running.Extremes.Center();
    deviation = running.Weight > 0 ? Sqrt(running.Spread / running.Weight) : 0;
  }
};

/// A field's values in one step, at the points or cells of the result.
struct Sample {
  Float64 Time;
  cont::UnknownArrayHandle Values;
  cont::ArrayHandle<UInt8> GhostFlags;
};

/// A field as it first came, and its numbers' histories.
struct Track {
  Field First;
  /// Floats that are whole in the first steps may turn out to be no labels.
  bool HoldsLabels = true;
  cont::ArrayHandle<Running> Numbers = {};
  std::optional<Sample> Latest = {};
  /// How many steps have had the field.
  std::size_t Steps = 0;

  void Add(const Sample& sample, Float64 weight) const {
    cont::Invoker{}(AddStep{{},
                            weight,
                            First.GetNumberOfComponents(),
                            First.IsPointField() ? cont::HiddenPointBit : cont::HiddenCellBit},
                    cont::ArrayHandleAnyNumbers(sample.Values), sample.GhostFlags, Numbers);
  }
};

void AddResults(const Track& track, cont::DataSet& leaf) {
  const Field& first = track.First;
  const auto make = [&] { return cont::WriteAs<Float64>(first); };
  const std::array results{make(), make(), make(), make()};
  cont::Invoker{}(Finish{}, track.Numbers, results[0], results[1], results[2], results[3]);
  // The mean comes last, and so takes the field's roles.
  for (std::size_t index = results.size(); index-- > 0;) {
    const cont::UnknownArrayHandle numbers = results[index];
    Field result =
        first.WithData({numbers.GetComponentType(), first.GetNumberOfComponents(), numbers.GetBuffer()});
    result.SetName(first.GetName() + std::array{"_mean", "_min", "_max", "_deviation"}[index]);
    leaf.AddField(result);
  }
}

/// The averages of one block, on the mesh of the first step in which it is not empty.
class BlockAverage {
public:
  BlockAverage(const cont::DataSet& first, const plugin::Arguments& arguments, bool weighsByTime)
      : mesh_(first), arguments_(&arguments), weighsByTime_(weighsByTime) {}

  void AddTimeStep(const cont::DataSet& block, std::size_t step, Float64 time) {
    MeshInStep now(block);
    if (now.IsEmpty() && !block.IsTable()) return;
    if (!reference_) {
      reference_ = now;
      mesh_ = block;
      referenceStep_ = step;
    } else if (!now.Match(*reference_)) {
      throw cont::ErrorFilterExecution("step " + std::to_string(step) + " has another mesh than step " +
                                       std::to_string(referenceStep_) +
                                       "; resample a mesh that changes onto a fixed one");
    }
    std::map<Field::Association, cont::ArrayHandle<UInt8>> flags;
    for (const auto place : {Field::Association::Points, Field::Association::Cells}) {
      if (block.HasField(cont::GhostFieldName, place))
        flags[place] = now.Align({"", place, block.GetGhostFlags(place)}).GetComponents<UInt8>();
    }
    for (const Field& field : block.GetFields()) {
      if (IsWanted(field, block))
        AddField(field, {time, now.Align(field), flags[field.GetAssociation()]}, step);
    }
  }

  cont::DataSet MakeResult(std::size_t stepCount) const {
    cont::DataSet result = mesh_;
    result.RemoveFields([&](const Field& field) {
      const auto found = positions_.find({field.GetName(), field.GetAssociation()});
      return found != positions_.end() && !tracks_[found->second].HoldsLabels;
    });
    for (const Track& track : tracks_) {
      const Field& first = track.First;
      if (track.HoldsLabels && !result.HasField(first.GetName(), first.GetAssociation()))
        result.AddField(first);
      if (!track.HoldsLabels || IsNamed()) {
        AddResults(track, result);
        if (track.Steps < stepCount)
          arguments_->Note("a field that some steps lack is averaged over the steps that have it");
      }
    }
    return result;
  }

private:
  bool IsNamed() const { return !arguments_->GetText("field").empty(); }

  bool IsWanted(const Field& field, const cont::DataSet& block) const {
    if (!cont::IsNumeric(field.GetComponentType())) return false;
    if (IsNamed()) return field.GetName() == arguments_->GetText("field");
    return field.IsWholeDataSetField() == block.IsTable() && field.GetName() != cont::GhostFieldName &&
           !field.HasRole(cont::FieldRole::HigherOrderDegrees) && field.GetName() != "HigherOrderDegrees";
  }

  void AddField(const Field& field, const Sample& sample, std::size_t step) {
    const auto [position, isNew] =
        positions_.try_emplace({field.GetName(), field.GetAssociation()}, tracks_.size());
    if (isNew) tracks_.push_back({field.WithData(sample.Values)});
    Track& track = tracks_[position->second];
    const Id numbers = track.First.GetNumberOfValues() * track.First.GetNumberOfComponents();
    if (field.GetNumberOfComponents() != track.First.GetNumberOfComponents() ||
        sample.Values.GetNumberOfValues() != track.First.GetNumberOfValues()) {
      throw cont::ErrorFilterExecution('"' + field.GetName() + "\" has another size in step " +
                                       std::to_string(step) + " than before; name another with field=NAME");
    }
    const bool isFloating = cont::IsFloatingPoint(field.GetComponentType());
    track.HoldsLabels =
        track.HoldsLabels &&
        (isFloating ? comm::AllReduce(field.HoldsLabels(), std::logical_and()) : field.HoldsLabels());
    if (track.HoldsLabels && !isFloating && !IsNamed()) return;
    if (track.Steps++ == 0) {
      cont::CheckFitsInMemory(static_cast<Float64>(numbers) * (sizeof(Running) + 4 * sizeof(Float64)),
                              "the averages of these fields");
      track.Numbers.AllocateAndFill(numbers, {});
    }
    if (!weighsByTime_) return track.Add(sample, 1);
    // The trapezoidal rule: each end of the time since the field was last there gets that time as a weight.
    const Float64 gap = track.Latest ? sample.Time - track.Latest->Time : 0;
    if (track.Latest) track.Add(*track.Latest, gap);
    track.Add(sample, gap);
    track.Latest = sample;
  }

  cont::DataSet mesh_;
  const plugin::Arguments* arguments_;
  bool weighsByTime_;
  std::optional<MeshInStep> reference_;
  std::size_t referenceStep_ = 0;
  std::vector<Track> tracks_;
  std::map<std::pair<std::string, Field::Association>, std::size_t> positions_;
};

/// Times that are written with few digits are even to within a hundredth.
bool AreEven(const std::vector<Float64>& times) {
  const Float64 mean = (times.back() - times.front()) / static_cast<Float64>(times.size() - 1);
  return std::ranges::adjacent_find(
             times, [&](Float64 a, Float64 b) { return Abs(b - a - mean) > 0.01 * mean; }) == times.end();
}

cont::DataTree TimeAverage(const cont::TimeSeries& input, const plugin::Arguments& arguments) {
  const std::vector<Float64>& times = input.Times;
  const std::string& weights = arguments.GetText("weights");
  const bool weighsByTime = weights != "steps" && times.size() > 1 && times.back() > times.front() &&
                            (weights == "time" || !AreEven(times));
  const cont::DataTree first = input.Read(0);
  std::vector<BlockAverage> blocks;
  for (const cont::DataSet& leaf : first.GetLeaves()) blocks.emplace_back(leaf, arguments, weighsByTime);
  for (std::size_t step = 0; step < input.GetNumberOfSteps(); ++step) {
    const std::vector<cont::DataSet> leaves = (step == 0 ? first : input.Read(step)).GetLeaves();
    if (leaves.size() != blocks.size()) {
      throw cont::ErrorFilterExecution(
          "step " + std::to_string(step) + " has " + std::to_string(leaves.size()) +
          " blocks, but the first has " + std::to_string(blocks.size()) +
          "; pick those that stay with extract-block, or resample onto a fixed mesh");
    }
    for (std::size_t block = 0; block < blocks.size(); ++block)
      blocks[block].AddTimeStep(leaves[block], step, times.empty() ? 0 : times[step]);
  }
  auto block = blocks.begin();
  return first.MapLeaves([&](const cont::DataSet&) { return block++->MakeResult(input.GetNumberOfSteps()); });
}

}  // namespace

plugin::Filter TimeAverageFilter() {
  return {
      .Name = "time-average",
      .Summary =
          "Replaces each field with its mean, extremes and standard deviation through the time steps, at "
          "each point or cell.",
      .Parameters = {plugin::FieldParameter("field", AnyFieldOrColumn(true),
                                            "A field or column. Without it, every numeric one but labels."),
                     plugin::ChoiceParameter("weights", {"auto", "steps", "time"},
                                             "Whether all steps count alike, or each by the time around it. "
                                             "By default, alike if they are evenly spaced.")},
      .RunOverTime = TimeAverage,
      .GhostLayers = 0,
      .Keywords = {"temporal statistics", "mean flow"}};
}

}  // namespace vizlet::measure
