#include <vizlet/cont/device/Timer.h>
#include <vizlet/pipeline/RunFilter.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include <fmt/core.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/Components.h>
#include <vizlet/cont/Seams.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/data/PointCloud.h>
#include <vizlet/cont/data/Validate.h>
#include <vizlet/pipeline/detail/FilterCalls.h>
#include <vizlet/pipeline/detail/RunOnRanks.h>
#include <vizlet/pipeline/detail/SlabRun.h>
#include <vizlet/plugin/detail/FilterRun.h>

namespace vizlet::pipeline {
namespace {

using plugin::ParameterKind;
using plugin::detail::FilterRun;

/// A tree without the seams between its leaves' pieces.
class SeamlessTree {
public:
  explicit SeamlessTree(const cont::DataTree& input)
      : tree_(input.MapLeaves([&](const cont::DataSet& leaf) {
          const cont::JoinedPieces joined(leaf);
          cont::DataSet mesh = cont::NamePlaneComponents(cont::WithJumpsMarked(joined.GetMesh()));
          if (joined.CanRestore(mesh)) partitioned_.emplace(mesh.GetCellSet().GetIdentity(), joined);
          hasJumps_ = hasJumps_ || mesh.HasJumps();
          return mesh;
        })) {}

  const cont::DataTree& Get() const { return tree_; }
  bool HasJumps() const { return hasJumps_; }

  /// A leaf whose cells the filter did not change gets its pieces back.
  cont::DataTree Restore(const cont::DataTree& output) const {
    return output.MapLeaves([&](const cont::DataSet& result) {
      const auto source = partitioned_.find(result.GetCellSet().GetIdentity());
      return source != partitioned_.end() ? source->second.Restore(result) : result;
    });
  }

private:
  /// By the memo of the joined cells, which only their copies share.
  std::map<const void*, cont::JoinedPieces> partitioned_;
  bool hasJumps_ = false;
  cont::DataTree tree_;
};

/// What is made of a mesh with jumps has them too.
cont::DataSet WithJumps(cont::DataSet result) {
  if (result.GetNumberOfCells() > 0 && result.GetCellSet().GetKind() != cont::CellSetKind::Structured)
    result.SetHasJumps(true);
  return result;
}

void OpenFiles(FilterRun& run, const InputReader& readInput) {
  for (const plugin::Parameter& parameter : run.Parameters) {
    if (parameter.Kind != ParameterKind::File && parameter.Kind != ParameterKind::Input) continue;
    const std::string& path = run.Values.at(parameter.Name);
    if (path.empty()) continue;
    if (std::error_code ignored;
        parameter.Kind == ParameterKind::File && !std::filesystem::exists(path, ignored))
      throw cont::ErrorFile(fmt::format("{}={}: there is no such file", parameter.Name, path));
    if (parameter.Kind == ParameterKind::File) continue;
    if (!readInput)
      throw cont::ErrorFile(fmt::format("{}={}: this program cannot read files", parameter.Name, path));
    const cont::ScopedHost here;
    run.OtherInputs[parameter.Name] = readInput(path);
  }
}

/// The first field that the settings name and `leaf` lacks, or null.
const std::string* FindMissingField(const FilterRun& run, const cont::DataSet& leaf) {
  for (const plugin::Parameter& parameter : run.Parameters) {
    if (parameter.Kind != ParameterKind::Field) continue;
    const std::string& name = run.Values.at(parameter.Name);
    if (name.empty()) continue;
    if (plugin::FindFittingField(parameter.Fits, name, leaf) == nullptr) return &name;
  }
  return nullptr;
}

/// A wrong length would otherwise be found by the next filter, or by a writer, as a crash.
void CheckSizes(const cont::DataSet& output) {
  const cont::UnknownCellSet& cells = output.GetCellSet();
  if (cells.GetNumberOfCells() > 0 &&
      cells.GetNumberOfPoints() !=
          (output.GetNumberOfCoordinateSystems() > 0 ? output.GetNumberOfPoints() : 0)) {
    throw ErrorBadResult(
        fmt::format("the result's cells use {} points, but it does not have coordinates for as many",
                    cells.GetNumberOfPoints()));
  }
  for (const cont::Field& field : output.GetFields()) {
    const Id wanted = field.IsPointField() ? output.GetNumberOfPoints() : output.GetNumberOfCells();
    if ((field.IsPointField() || field.IsCellField()) && field.GetNumberOfValues() != wanted) {
      throw ErrorBadResult(fmt::format(R"(the result's field "{}" has {} values for {} {})", field.GetName(),
                                       field.GetNumberOfValues(), wanted,
                                       field.IsPointField() ? "points" : "cells"));
    }
  }
}

void ValidateResult(const cont::DataTree& output) {
  try {
    cont::Validate(output);
  } catch (const cont::ErrorBadValue& error) {
    throw ErrorBadResult(fmt::format("its result is not a valid mesh: {}", error.what()));
  }
}

using Clock = std::chrono::steady_clock;

/// `start` moves on by the time that earlier steps take to make the time steps. For a filter over time,
/// `current` is the run's input, and becomes each step that is read.
cont::DataTree Apply(const plugin::Filter& filter, FilterRun& run, detail::FilterCalls& calls,
                     const cont::TimeSeries& series, cont::DataTree& current, Clock::time_point& start) {
  const plugin::Arguments arguments(run);
  if (filter.Generate) return calls.RunOnce([&] { return filter.Generate(arguments); });
  if (filter.RunOverTime) {
    const auto read = [&, first = current](std::size_t step) {
      // A cell field is averaged across the seams of the blocks of its own step.
      run.Means.reset();
      current = first;
      if (step == 0) return current;
      const Clock::time_point asked = Clock::now();
      const cont::DataTree made = series.Read(step);
      start += Clock::now() - asked;
      current = SeamlessTree(made).Get();
      return current;
    };
    return calls.RunOnce([&] { return filter.RunOverTime({series.Times, read}, arguments); });
  }
  if (filter.RunOnTree) return calls.RunOnce([&] { return filter.RunOnTree(run.Input, arguments); });
  return calls.RunForEachBlock([&](const cont::DataSet& leaf, const plugin::Arguments& own) {
    if (leaf.IsTable()) return leaf;
    if (const std::string* missing = FindMissingField(run, leaf)) {
      if (leaf.GetNumberOfPoints() > 0)
        own.Note(fmt::format(R"(blocks that have no field "{}" are left out)", *missing));
      return cont::DataSet(cont::CellSetExplicit<>(), {});
    }
    return leaf.HasJumps() ? WithJumps(filter.Run(leaf, own)) : filter.Run(leaf, own);
  });
}

/// The input of a filter that needs a mesh. If it has only tables, those of places become point clouds.
cont::DataTree WithMesh(const cont::DataTree& input) {
  const std::vector<cont::DataSet> leaves = input.GetLeaves();
  if (leaves.empty() || !std::ranges::all_of(leaves, &cont::DataSet::IsTable)) return input;
  cont::DataTree clouds =
      input.MapLeaves([](const cont::DataSet& table) { return cont::MakePointCloud(table).value_or(table); });
  if (std::ranges::all_of(clouds.GetLeaves(), &cont::DataSet::IsTable))
    throw cont::ErrorFilterExecution(
        "a mesh is needed, but the input is a table that has no columns x, y and z; statistics takes any "
        "table");
  return clouds;
}

/// The settings, with the held values for those that are left out.
plugin::Settings WithHeld(plugin::Settings settings, const HeldDefaults& held) {
  for (const auto& [name, value] : held.Values) {
    if (name.find('/') == std::string::npos && settings[name].empty()) settings[name] = value;
  }
  return settings;
}

/// Spares the filter a second scan of the fields that it gets as they are stored.
void TakeStoredRanges(FilterRun& run, const std::map<std::string, Range>& ranges) {
  for (const plugin::Parameter& parameter : run.Parameters) {
    const auto isMoved = [&](const cont::DataSet& leaf) {
      const cont::Field* field =
          plugin::FindFittingField(parameter.Fits, run.Values.at(parameter.Name), leaf);
      return field != nullptr && parameter.Fits.Place != cont::Field::Association::Any &&
             parameter.Fits.Place != field->GetAssociation();
    };
    if (ranges.contains(parameter.Name) && std::ranges::none_of(run.Input.GetLeaves(), isMoved))
      run.FieldRanges[parameter.Name] = ranges.at(parameter.Name);
  }
}

/// Adds the defaults that this run has taken from data which tells something.
void HoldDefaults(FilterRun& run, plugin::Settings& held) {
  const plugin::Arguments arguments(run);
  for (const plugin::Parameter& parameter : plugin::Flatten(run.Parameters)) {
    const std::string& value = run.Values[parameter.Name];
    if (held.contains(parameter.Name) || value.empty() || !parameter.Default.empty() ||
        arguments.IsGiven(parameter.Name) || !plugin::IsInUse(parameter, run.Values))
      continue;
    if (parameter.RangeOf.empty() ? comm::AllReduce(run.Input.GetNumberOfPoints() > 0, std::logical_or())
                                  : arguments.GetFieldRange(parameter.RangeOf).Length() > 0)
      held[parameter.Name] = value;
  }
}

/// Runs a filter on what this process has.
StepResult RunInProcess(const plugin::Registry& registry, const plugin::Filter& filter,
                        const plugin::Settings& settings, const cont::TimeSeries& series,
                        const InputReader& readInput, const HeldDefaults& held,
                        const std::function<void(FilterRun&)>& adjust, plugin::detail::WholeInput* whole) {
  const cont::DataTree input = series.Read(0);
  try {
    Clock::time_point start = Clock::now();
    const cont::Transfers before = cont::GetTransfers();
    plugin::detail::RunRecord record{.Plugins = registry, .Held = held.Numbers};
    const SeamlessTree seamless(filter.TakesTables() ? input : WithMesh(input));
    const plugin::detail::Completed completed = plugin::detail::CompleteAndMeasure(
        filter.Parameters, WithHeld(settings, held), seamless.Get(), whole);
    cont::DataTree current = filter.RunOverTime ? seamless.Get() : cont::DataTree();
    FilterRun run{record, filter.Parameters, filter.RunOverTime ? current : seamless.Get(), settings,
                  0,      completed.Values};
    run.Whole = whole;
    TakeStoredRanges(run, completed.StoredRanges);
    if (adjust) adjust(run);
    plugin::Settings heldValues = held.Values;
    HoldDefaults(run, heldValues);
    OpenFiles(run, readInput);
    detail::FilterCalls calls(filter, run, heldValues);
    cont::DataTree output = Apply(filter, run, calls, series, current, start);
    for (const cont::DataSet& leaf : output.GetLeaves()) CheckSizes(leaf);
    if (!filter.IsBuiltIn) ValidateResult(output);
    if (!filter.Run && seamless.HasJumps()) output = output.MapLeaves(WithJumps);
    output = seamless.Restore(output);
    if (output.Name.empty()) output.Name = filter.IsSource() ? filter.Name : input.Name;
    if (cont::UsesCuda()) cont::Timer().Synchronize();
    const std::chrono::duration<Float64, std::milli> time = Clock::now() - start;
    StepReport report{filter.Name,
                      GetCurrentDeviceName(),
                      time.count(),
                      output.GetNumberOfPoints(),
                      output.GetNumberOfCells(),
                      std::move(run.Values),
                      std::move(record.Notes),
                      cont::GetTransfers() - before,
                      {std::move(heldValues), std::move(record.Held)}};
    return {std::move(output), std::move(report), std::move(record.Used)};
  } catch (cont::Error& error) {
    error.AddContext(filter.Name);
    throw;
  } catch (const std::bad_alloc&) {
    throw cont::ErrorBadAllocation(filter.Name + ": out of memory");
  } catch (const std::exception& error) {
    throw cont::ErrorFilterExecution(filter.Name + ": " + error.what());
  } catch (...) {
    throw cont::ErrorFilterExecution(filter.Name + ": it threw something that is not a std::exception");
  }
}

}  // namespace

std::string GetCurrentDeviceName() {
  if (cont::UsesCuda()) return "cuda";
  return cont::GetRuntimeDeviceTracker().Resolve(cont::DeviceAdapterTagAny{}) ==
                 cont::DeviceAdapterTagSerial{}
             ? "serial"
             : "threads";
}

StepResult RunFilter(const plugin::Registry& registry, const plugin::Filter& filter,
                     const plugin::Settings& settings, const cont::DataTree& input,
                     const InputReader& readInput) {
  return RunFilterOverTime(registry, filter, settings, {{}, [&input](std::size_t) { return input; }},
                           readInput);
}

StepResult RunFilterOverTime(const plugin::Registry& registry, const plugin::Filter& filter,
                             const plugin::Settings& settings, const cont::TimeSeries& series,
                             const InputReader& readInput, const HeldDefaults& held) {
  return detail::RunFilterOnPart(registry, filter, settings, series, readInput, held, nullptr);
}

StepResult detail::RunFilterOnPart(const plugin::Registry& registry, const plugin::Filter& filter,
                                   const plugin::Settings& settings, const cont::TimeSeries& series,
                                   const InputReader& readInput, const HeldDefaults& held,
                                   plugin::detail::WholeInput* whole) {
  if (cont::UsesCuda() && !filter.IsBuiltForCuda()) {
    // Reading a time step runs the filters before this one.
    const auto readOnGpu = [&](std::size_t step) {
      const cont::ScopedRuntimeDeviceTracker there{cont::DeviceAdapterTagCuda{}};
      return series.Read(step);
    };
    const cont::ScopedHost here;
    StepResult result =
        RunFilterOnPart(registry, filter, settings, {series.Times, readOnGpu}, readInput, held, whole);
    result.Report.Notes.push_back("it ran on threads, since " + filter.Cuda.Lack);
    return result;
  }
  const plugin::Filter& built = cont::UsesCuda() ? *filter.Cuda.Twin : filter;
  const auto runHere = [&](const plugin::Filter& own, const cont::TimeSeries& input,
                           const std::function<void(FilterRun&)>& adjust) {
    return RunInProcess(registry, own, settings, input, readInput, held, adjust, whole);
  };
  return comm::GetNumberOfRanks() > 1 ? RunOnRanks(built, WithHeld(settings, held), series, runHere)
                                      : runHere(built, series, {});
}

}  // namespace vizlet::pipeline
