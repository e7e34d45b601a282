#include <vizlet/pipeline/detail/RunOnRanks.h>

#include <algorithm>
#include <chrono>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/pipeline/ranks/SharedInput.h>
#include <vizlet/pipeline/ranks/Shares.h>
#include <vizlet/plugin/detail/SettingsOfShares.h>

namespace vizlet::pipeline::detail {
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
  std::tie(result.Report.Values, result.Report.Held) =
      comm::Broadcast(std::pair(result.Report.Values, result.Report.Held));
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

/// The layers that the filter declares, or `AllLayers`.
IdComponent AskForLayers(const plugin::Filter& filter, const plugin::Settings& settings,
                         const plugin::Settings& values, const DataTree& input) {
  if (!filter.CountGhostLayers) return filter.GhostLayers.value_or(plugin::AllLayers);
  const plugin::Registry none;
  plugin::detail::RunRecord record{none};
  FilterRun run{record, filter.Parameters, input, settings, 0, values};
  return static_cast<IdComponent>(
      std::clamp<Id>(filter.CountGhostLayers(input, plugin::Arguments(run)), plugin::AllLayers, 1 << 30));
}

/// The outermost points of a share lack some of the cells that their averages need.
IdComponent CountLayersToAverage(const plugin::Filter& filter, const plugin::Settings& values,
                                 const DataTree& input) {
  const bool averages = std::ranges::any_of(input.GetLeaves(), [&](const DataSet& leaf) {
    return std::ranges::any_of(filter.Parameters, [&](const Parameter& parameter) {
      return NeedsAveraging(parameter, values, leaf);
    });
  });
  return averages ? 1 : 0;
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
    return run(share != nullptr ? share->WithIds(leaf) : leaf, arguments);
  };
  return filter;
}

/// Gives nothing, on every rank, where shares cannot give the answer. `shares` is the first step of `series`.
std::optional<StepResult> RunOnShares(const plugin::Filter& filter, const plugin::Settings& settings,
                                      const DataTree& shares, const cont::TimeSeries& series,
                                      const RunHere& runHere) {
  SharedInput first = ForFilter(filter, [&] { return SharedInput(shares); });
  plugin::Settings values;
  const IdComponent layers = ForFilter(filter, [&] {
    // A table's lack of fields is not what the user should hear of first.
    const DataTree input = first.GetTree();
    if (!filter.TakesTables() && !input.GetLeaves().empty() &&
        std::ranges::all_of(input.GetLeaves(), &DataSet::IsTable))
      return plugin::AllLayers;
    if (first.HasShareWithoutCells()) return plugin::AllLayers;
    values = plugin::detail::CompleteSettingsOfShares(filter.Parameters, settings, input);
    const IdComponent declared = AskForLayers(filter, settings, values, input);
    if (declared >= 0) first.Pad(declared + CountLayersToAverage(filter, values, input));
    return declared;
  });
  if (layers < 0) return std::nullopt;

  std::optional<SharedInput> latest;
  bool wasTooLittle = false;
  const auto read = [&](std::size_t step) {
    if (step == 0) return first.GetTree();
    wasTooLittle = wasTooLittle || (latest && latest->WasTooLittle());
    SharedInput& next = latest.emplace(series.Read(step));
    next.Pad(layers + CountLayersToAverage(filter, values, next.GetTree()));
    return next.GetTree();
  };
  comm::detail::ScopedOwnership ownership([&](const DataSet& leaf) {
    const PaddedShare* share = first.FindShare(leaf);
    return share == nullptr && latest ? latest->FindShare(leaf) : share;
  });
  StepResult result;
  try {
    result = runHere(ForShares(filter, first), {series.Times, read}, [&](FilterRun& run) {
      run.Values = values;
      run.Record.RunOnShares = std::bind_front(&SharedInput::RunStep, &first);
      ShareFieldRanges(run);
    });
  } catch (const ErrorUnlikeShares&) {
    // It has called another filter in a way that needs the whole input.
    return std::nullopt;
  }
  const auto isSoAnywhere = [](bool isSo) { return comm::AllReduce(isSo, std::logical_or()); };
  if (isSoAnywhere(wasTooLittle || first.WasTooLittle() || (latest && latest->WasTooLittle())))
    return std::nullopt;
  if (first.CountBlocks() > 1 && isSoAnywhere(ownership.NeedsTouchingBlocks) && first.MayBlocksTouch())
    return std::nullopt;

  const auto isOfLatest = [&](const DataSet& leaf) { return latest->FindShare(leaf) != nullptr; };
  const SharedInput& source =
      latest && isSoAnywhere(std::ranges::any_of(result.Output.GetLeaves(), isOfLatest)) ? *latest : first;
  try {
    result.Output =
        ForFilter(filter, [&] { return source.Finish(result.Output, static_cast<bool>(filter.Run)); });
  } catch (const ErrorUnlikeShares&) {
    // What the filter makes depends on which cells it meets, as where one rank has faces and another lines.
    return std::nullopt;
  }
  return result;
}

StepResult RunWhereItCan(const plugin::Filter& filter, const plugin::Settings& settings,
                         const cont::TimeSeries& series, const RunHere& runHere) {
  const DataTree shares = series.Read(0);
  if (filter.CountGhostLayers || filter.GhostLayers.value_or(plugin::AllLayers) >= 0) {
    if (std::optional<StepResult> result = RunOnShares(filter, settings, shares, series, runHere))
      return std::move(*result);
  }
  const auto read = [&](std::size_t step) { return step == 0 ? shares : series.Read(step); };
  StepResult result = RunOnFirstRank(filter, {series.Times, read}, runHere);
  if (comm::GetRank() > 0 && shares.GetNumberOfPoints() > 0)
    result.Report.Notes.emplace_back(
        "it needs the whole input, so the first rank has gathered it and holds the result");
  return result;
}

}  // namespace

StepResult RunOnRanks(const plugin::Filter& filter, const plugin::Settings& settings,
                      const cont::TimeSeries& series, const RunHere& runHere) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
  const cont::Transfers before = cont::GetTransfers();
  const auto readUntimed = [&](std::size_t step) {
    const Clock::time_point asked = Clock::now();
    DataTree shares = series.Read(step);
    start += Clock::now() - asked;
    return shares;
  };
  StepResult result = RunWhereItCan(filter, settings, {series.Times, readUntimed}, runHere);

  StepReport& report = result.Report;
  const cont::Piece whole = CountWhole(result.Output);
  const std::chrono::duration<Float64, std::milli> time = Clock::now() - start;
  const auto all = comm::AllGather(std::pair(time.count(), report.Notes));
  report = {filter.Name,           GetCurrentDeviceName(),   0,  whole.Points,
            whole.Cells,           std::move(report.Values), {}, cont::GetTransfers() - before,
            std::move(report.Held)};
  for (const auto& [milliseconds, notes] : all) {
    report.Milliseconds = std::max(report.Milliseconds, milliseconds);
    std::ranges::copy_if(notes, std::back_inserter(report.Notes), [&](const std::string& note) {
      return std::ranges::count(report.Notes, note) == 0;
    });
  }
  return result;
}

}  // namespace vizlet::pipeline::detail
