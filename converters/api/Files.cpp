#include "converters/Files.h"

#include <algorithm>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/data/PointCloud.h>
#include <vizlet/cont/device/Memory.h>

#include "converters/Series.h"
#include "converters/api/Remarks.h"
#include "converters/build/Share.h"
#include "converters/build/Unread.h"
#include "converters/file/Choice.h"
#include "converters/file/Opening.h"
#include "converters/file/SharedOutput.h"
#include "converters/series/SeriesReader.h"
#include "converters/text/OutputFile.h"

namespace vizlet::converters {
namespace detail {
namespace {

void CheckOptions(const plugin::Format& format, const std::string& path, const WriteOptions& options) {
  const auto refuse = [&](std::string_view cause) {
    throw cont::ErrorUsage(fmt::format("cannot write {}: {}", path, cause));
  };
  const bool compresses = options.Compress.value_or(Compression::None) != Compression::None;
  if (options.Ascii && !format.TakesAscii && !format.IsAlwaysText)
    refuse(format.Summary + " has no ASCII form; leave that option out");
  if (options.Version && !format.TakesVersion) refuse("a legacy version applies to .vtk files only");
  if (compresses && !format.TakesCompression)
    refuse(format.Summary + " is never compressed; XML formats such as .vtu are");
  if (compresses && options.Ascii) refuse("ASCII data is never compressed; ask for one or the other");
}

/// The first step, with its time as a field, for a format that has no time of its own.
DataTree TakeFirstStep(const TimeSeries& series, FileOutput& output) {
  DataTree tree = series.Read(0);
  if (series.Times.size() > 1)
    output.Lose(fmt::format("{} time steps; only the first is written, where .pvd would hold them all",
                            series.Times.size()));
  if (series.Times.empty()) return tree;
  const Field time(TimeFieldName, Association::WholeDataSet, cont::make_ArrayHandle({series.Times[0]}));
  if (!tree.Leaf) {
    if (std::ranges::count(tree.Fields, TimeFieldName, &Field::GetName) == 0) tree.Fields.push_back(time);
  } else if (!tree.Leaf->IsTable() && !tree.Leaf->HasField(TimeFieldName, Association::WholeDataSet)) {
    tree.Leaf->AddField(time);
  }
  return tree;
}

void CollectUnread(const DataTree& tree, Losses& unread) {
  unread.insert(unread.end(), tree.Unread.begin(), tree.Unread.end());
  for (const DataTree& block : tree.Blocks) CollectUnread(block, unread);
}

/// What the file at `path` has that a result made from it no longer shows. Filters do not pass on what was
/// left unread, so each rank reads its share again.
Losses FindLeftBehind(const plugin::Registry& registry, const std::string& path, std::size_t steps) {
  const plugin::FileReader input = OpenWithFormat(registry, path, {});
  const std::size_t held = std::max<std::size_t>(input.Times.size(), 1);
  Losses losses;
  if (held > steps) losses.push_back(fmt::format("{} of its {} time steps", held - steps, held));
  for (std::size_t step = 0; step < std::min(steps, held); ++step)
    CollectUnread(input.Read(step, {.Share = {comm::GetRank(), comm::GetNumberOfRanks()}}), losses);
  return losses;
}

/// Whether a table of places is written as points. Legacy VTK holds both, and its own kin's tables stay
/// tables.
bool WantsPoints(const plugin::Registry& registry, const plugin::Format& target, const std::string& input) {
  constexpr std::string_view meshes[] = {"vtp", "vtu", "pvtp", "pvtu", "ply", "obj", "vtkhdf"};
  if (target.Name != "vtk") return std::ranges::count(meshes, target.Name) > 0;
  if (std::error_code ignored; !std::filesystem::is_regular_file(input, ignored)) return false;
  const std::string source = FindFormat(registry, input)->Name;
  return source == "csv" || source == LooseTableFormat;
}

/// An output may replace the file that a folder stands for only as it may replace that file.
Inputs WithMainFile(const plugin::Registry& registry, Inputs inputs) {
  inputs.Main = LookIntoFolder(registry, inputs.Main);
  return inputs;
}

template <std::derived_from<FileOutput> Output>
Losses WriteTo(const plugin::Registry& registry, const FormatPointer& format, const TimeSeries& series,
               const std::string& path, const WriteOptions& options, const Inputs& named) {
  const Inputs inputs = WithMainFile(registry, named);
  const bool isOntoItself = AreOneFile(inputs.Main, path);
  Losses unread = isOntoItself ? FindLeftBehind(registry, inputs.Main, series.GetNumberOfSteps()) : Losses();
  // A step that fails is the input's or a filter's fault, and is reported in their own words.
  std::exception_ptr stepFailure;
  const auto read = [&](std::size_t step) {
    const Guarded notWriting({});
    try {
      DataTree tree = series.Read(step);
      CollectUnread(tree, unread);
      if (comm::GetNumberOfRanks() == 1 && tree.Leaf && tree.Leaf->IsTable() &&
          WantsPoints(registry, *format, inputs.Main))
        tree.Leaf = cont::MakePointCloud(*tree.Leaf).value_or(*tree.Leaf);
      cont::ReleasePooledMemory();
      return tree;
    } catch (...) {
      stepFailure = std::current_exception();
      throw;
    }
  };
  try {
    return OnFile("cannot write " + path, [&] {
      Output output(path, options);
      if (format->WriteSeries) {
        format->WriteSeries({series.Times, read}, output);
      } else {
        format->Write(TakeFirstStep({series.Times, read}, output), output);
      }
      for (const std::string& what : unread) output.Lose(what);
      Losses losses;
      std::string list;
      for (const std::string& what : JoinFieldLosses(output.GetLosses())) {
        losses.push_back(fmt::format("{} cannot keep {}", path, what));
        list += "\n  " + what;
      }
      if (options.Strict && !losses.empty())
        Fail("the conversion is strict, and {} cannot keep{}", format->Summary, list);
      if (isOntoItself && list.empty() && comm::GetRank() == 0 &&
          !CarryRemarks(format->Name, path, output.GetPath()))
        list = "\n  its title or comments";
      if (isOntoItself && !list.empty())
        Fail("it is also the input, so give the output another name; it would lose{}", list);
      output.Commit(inputs);
      return losses;
    });
  } catch (const cont::ErrorFile& error) {
    if (stepFailure) std::rethrow_exception(stepFailure);
    // Nobody expects a file of grids to be refused as unstructured.
    for (const std::string& what : unread) {
      if (what.starts_with(LostGridNote) && error.GetMessage().find(what) == std::string::npos)
        Fail("{}; reading cannot keep {}", error.GetMessage(), what);
    }
    throw;
  }
}

}  // namespace
}  // namespace detail

cont::TimeSeries OpenFile(const plugin::Registry& registry, const std::string& path,
                          const plugin::Settings& options) {
  plugin::FileReader file = detail::WithChoice(detail::OpenInput(registry, path, options), path, options);
  return {std::move(file.Times), [read = std::move(file.Read)](std::size_t step) { return read(step, {}); }};
}

plugin::FileReader OpenShares(const plugin::Registry& registry, const std::string& path,
                              const plugin::Settings& options) {
  using namespace detail;
  plugin::FileReader file = OpenInput(registry, path, options);
  file.ReadsShares = true;
  file.Read = [read = std::move(file.Read), failure = "cannot read " + path](std::size_t step,
                                                                             DataRequest request) {
    const auto shareOut = [&](const DataTree& own) -> std::optional<DataTree> {
      if (comm::AllReduce(std::ranges::count(own.Unread, NeedsWhole) > 0, std::logical_or())) return {};
      try {
        return pipeline::ShareOut(own);
      } catch (const cont::ErrorBadValue&) {
        return {};
      }
    };
    if (const DataTree own = read(step, request);
        auto shares = OnFile(failure, [&] { return shareOut(own); }))
      return std::move(*shares);
    // Parts that differ from rank to rank can be fitted together only by one that sees them all.
    const bool isFirst = std::exchange(request.Share, {}).Rank == 0;
    const DataTree whole = isFirst ? read(step, request) : DataTree();
    return OnFile(failure, [&] { return pipeline::ShareOut(whole); });
  };
  return WithChoice(std::move(file), path, options);
}

cont::DataTree ReadFile(const plugin::Registry& registry, const std::string& path) {
  return OpenFile(registry, path).Read(0);
}

std::shared_ptr<const plugin::Format> CheckOutput(const plugin::Registry& registry, const std::string& path,
                                                  const WriteOptions& options, const Inputs& inputs) {
  std::string cause;
  const std::vector<detail::FormatPointer> formats = detail::FindFormats(registry, path, true, cause);
  if (formats.empty()) throw cont::ErrorUsage(fmt::format("cannot write {}: {}", path, cause));
  detail::CheckOptions(*formats[0], path, options);
  detail::OnFile("cannot write " + path, [&] { detail::CheckWritable(path); });
  if (comm::GetRank() == 0) CheckInputsAreSpared(path, detail::WithMainFile(registry, inputs));
  return formats[0];
}

Losses WriteFile(const plugin::Registry& registry, const cont::DataTree& tree, const std::string& path,
                 const WriteOptions& options) {
  return WriteFile(registry, detail::WithoutTime([&] { return tree; }), path, options);
}

Losses WriteFile(const plugin::Registry& registry, const cont::TimeSeries& series, const std::string& path,
                 const WriteOptions& options, const Inputs& inputs) {
  const comm::detail::ScopedJob alone;
  return detail::WriteTo<detail::StagedOutput>(registry, CheckOutput(registry, path, options, inputs), series,
                                               path, options, inputs);
}

void WriteBytes(const std::string& path, std::string_view bytes) {
  detail::OnFile("cannot write " + path, [&] {
    detail::StagedOutput output(path, {});
    detail::OutputFile file(output.GetPath());
    file.Write(bytes);
    file.Close();
    output.Commit({});
  });
}

Losses WriteShares(const plugin::Registry& registry, const cont::TimeSeries& shares, const std::string& path,
                   const WriteOptions& options, const Inputs& inputs) {
  using namespace detail;
  const FormatPointer format = CheckOutput(registry, path, options);
  if (comm::GetNumberOfRanks() > 1 && format->WritesShares)
    return WriteTo<SharedOutput>(registry, CheckOutput(registry, path, options, inputs), shares, path,
                                 options, inputs);
  Losses losses;
  pipeline::WorkOnWhole(
      shares, [&](const TimeSeries& whole) { losses = WriteFile(registry, whole, path, options, inputs); });
  return losses;
}

}  // namespace vizlet::converters
