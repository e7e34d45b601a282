#include <vizlet/pipeline/ranks/RunOnRanks.h>

#include <algorithm>
#include <chrono>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/ArrayRange.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/pipeline/ranks/SharedInput.h>
#include <vizlet/pipeline/ranks/Shares.h>
#include <vizlet/plugin/detail/SettingsOfShares.h>

namespace vizlet::pipeline::ranks {
namespace {

using cont::DataSet;
using cont::DataTree;
using plugin::Parameter;
using plugin::detail::FilterRun;

/// Does a part of the filter's work that `RunHere` does not, and so does not name the filter for.
auto ForFilter(const plugin::Filter& filter, const std::invocable auto& work) {
  try {
    return work();
  } catch (cont::Error& error) {
    error.AddContext(filter.Name);
    throw;
  }
}

StepResult RunOnFirstRank(const plugin::Filter& filter, const cont::TimeSeries& series,
                          const RunHere& runHere) {
  StepResult result;
  WorkOnWhole(series, [&](const cont::TimeSeries& whole) { result = runHere(filter, whole, {}); });
  result.Report.Values = comm::Broadcast(result.Report.Values);
  result.Output = filter.IsSource() ? ShareOut(result.Output) : TakeCensus(result.Output).GetShares();
  return result;
}

/// Whether a field parameter names a cell field of `leaf` that is to be averaged onto the points.
bool NeedsAveraging(const Parameter& parameter, const plugin::Settings& values, const DataSet& leaf) {
  if (parameter.Kind != plugin::ParameterKind::Field || parameter.Fits.Place != Association::Points)
    return false;
  const cont::Field* field = plugin::FindFittingField(parameter.Fits, values.at(parameter.Name), leaf);
  return field != nullptr && field->IsCellField();
}

/// The outermost points of a share lack some of the cells that their averages need.
IdComponent CountLayers(const plugin::Filter& filter, const plugin::Settings& values, const DataTree& input) {
  const bool averages = std::ranges::any_of(input.GetLeaves(), [&](const DataSet& leaf) {
    return std::ranges::any_of(filter.Parameters, [&](const Parameter& parameter) {
      return NeedsAveraging(parameter, values, leaf);
    });
  });
  return filter.GhostLayers.value_or(0) + (averages ? 1 : 0);
}

/// The filter may ask for a range on some ranks and not on others, so all are worked out before it starts.
void ShareFieldRanges(FilterRun& run) {
  for (const Parameter& parameter : run.Parameters) {
    if (parameter.Kind != plugin::ParameterKind::Field) continue;
    Range range;
    for (const DataSet& leaf : run.Input.GetLeaves()) {
      if (leaf.GetNumberOfPoints() == 0 ||
          plugin::FindFittingField(parameter.Fits, run.Values.at(parameter.Name), leaf) == nullptr)
        continue;
      cont::UnknownArrayHandle values = plugin::Arguments(run).GetField(parameter.Name, leaf).GetData();
      if (NeedsAveraging(parameter, run.Values, leaf)) {
        const auto owned = comm::GetOwned(leaf, Association::Points);
        values = cont::Gather(values,
                              ListIf(owned.GetNumberOfValues(),
                                     [isOwned = owned.ReadSpan()](Id point) { return isOwned[point] != 0; }));
      }
      for (const Range& component : cont::ComputeRanges(values)) range.Include(component);
    }
    run.FieldRanges[parameter.Name] = comm::AllReduce(range, std::plus());
  }
}

/// The filter as it runs on shares: with the ids to carry, and not on a block that lies elsewhere.
plugin::Filter ForShares(plugin::Filter filter, const SharedInput& input) {
  if (!filter.Run) return filter;
  filter.Run = [run = filter.Run, &input](const DataSet& leaf, const plugin::Arguments& arguments) {
    if (leaf.GetNumberOfPoints() == 0 && (comm::GetRank() > 0 || !input.IsEmptyEverywhere(leaf)))
      return DataSet(cont::CellSetExplicit<>(), {});
    const PaddedShare* share = input.FindShare(leaf);
    return run(share != nullptr ? share->GetMeshWithIds() : leaf, arguments);
  };
  return filter;
}

StepResult RunOnShares(const plugin::Filter& filter, const plugin::Settings& settings,
                       const cont::TimeSeries& series, const RunHere& runHere) {
  const DataTree shares = series.Read(0);
  SharedInput first = ForFilter(filter, [&] { return SharedInput(shares); });
  const plugin::Settings values = ForFilter(filter, [&] {
    // A table's lack of fields is not what the user should hear of first.
    const DataTree input = first.GetTree();
    if (filter.Run && !input.GetLeaves().empty() && std::ranges::all_of(input.GetLeaves(), &DataSet::IsTable))
      return plugin::Settings();
    plugin::Settings complete = plugin::detail::CompleteSettingsOfShares(filter.Parameters, settings, input);
    first.Pad(CountLayers(filter, complete, input));
    return complete;
  });

  std::optional<SharedInput> latest;
  const auto read = [&](std::size_t step) {
    if (step == 0) return first.GetTree();
    SharedInput& next = latest.emplace(series.Read(step));
    next.Pad(CountLayers(filter, values, next.GetTree()));
    return next.GetTree();
  };
  const comm::detail::ScopedOwnership ownership([&](const DataSet& leaf, Association place) {
    const PaddedShare* share = first.FindShare(leaf);
    if (share == nullptr && latest) share = latest->FindShare(leaf);
    return share != nullptr ? std::optional(share->GetOwnership(place)) : std::nullopt;
  });
  StepResult result = runHere(ForShares(filter, first), {series.Times, read}, [&](FilterRun& run) {
    run.Values = values;
    ShareFieldRanges(run);
  });

  result.Output = ForFilter(filter, [&] {
    const bool isOfLatest =
        latest && comm::AllReduce(std::ranges::any_of(result.Output.GetLeaves(),
                                                      [&](const DataSet& leaf) {
                                                        return latest->FindShare(leaf) != nullptr;
                                                      }),
                                  std::logical_or());
    return (isOfLatest ? *latest : first).Finish(result.Output, static_cast<bool>(filter.Run));
  });
  return result;
}

}  // namespace

StepResult RunOnRanks(const plugin::Filter& filter, const plugin::Settings& settings,
                      const cont::TimeSeries& series, const RunHere& runHere) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  const auto readUntimed = [&](std::size_t step) {
    const Clock::time_point asked = Clock::now();
    DataTree shares = series.Read(step);
    start += Clock::now() - asked;
    return shares;
  };
  const cont::TimeSeries input{series.Times, readUntimed};
  const bool runsOnShares = filter.GhostLayers.value_or(filter.Run ? 0 : plugin::AllLayers) >= 0;
  StepResult result =
      runsOnShares ? RunOnShares(filter, settings, input, runHere) : RunOnFirstRank(filter, input, runHere);

  StepReport& report = result.Report;
  const cont::Piece whole = CountWhole(result.Output);
  const std::chrono::duration<Float64, std::milli> time = Clock::now() - start;
  const auto all = comm::AllGather(std::pair(time.count(), report.Notes));
  report = {filter.Name, GetCurrentDeviceName(), 0, whole.Points, whole.Cells, std::move(report.Values)};
  for (const auto& [milliseconds, notes] : all) {
    report.Milliseconds = std::max(report.Milliseconds, milliseconds);
    std::ranges::copy_if(notes, std::back_inserter(report.Notes), [&](const std::string& note) {
      return std::ranges::count(report.Notes, note) == 0;
    });
  }
  return result;
}

}  // namespace vizlet::pipeline::ranks
