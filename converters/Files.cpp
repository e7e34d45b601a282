#include "converters/Files.h"

#include <algorithm>
#include <filesystem>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/Memory.h>
#include <vizlet/cont/Validate.h>
#include <vizlet/core/Text.h>

#include "converters/detail/InputFile.h"
#include "converters/detail/OutputFile.h"
#include "converters/detail/Remarks.h"
#include "converters/detail/Share.h"
#include "converters/detail/SharedOutput.h"
#include "converters/detail/Unread.h"

namespace vizlet::converters {
namespace detail {
namespace {

using FormatPointer = std::shared_ptr<const plugin::Format>;

/// Does `work`, and turns whatever it throws into an `ErrorFile` that starts with `failure`.
template <std::invocable Work>
auto OnFile(const std::string& failure, const Work& work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    Fail("{}: out of memory", failure);
  } catch (const std::system_error& error) {
    Fail("{}: {}", failure, error.code().message());
  } catch (const std::exception& error) {
    Fail("{}: {}", failure, error.what());
  }
}

/// The format with the longest extension that ends `path`, or null and the reason in `cause`.
FormatPointer FindFormat(const plugin::Registry& registry, std::string_view path, bool forWriting,
                         std::string& cause) {
  FormatPointer found;
  std::size_t longest = 0;
  std::vector<std::string> known;
  for (const FormatPointer& format : registry.GetFormats()) {
    for (const std::string& extension : format->Extensions) {
      const bool matches =
          path.size() >= extension.size() && SameWord(path.substr(path.size() - extension.size()), extension);
      if (forWriting ? !format->CanWrite() : !format->Open) {
        if (matches)
          cause = fmt::format("{} cannot be {}; ", format->Summary, forWriting ? "written" : "read");
        continue;
      }
      known.push_back(extension);
      if (!matches || extension.size() <= longest) continue;
      found = format;
      longest = extension.size();
    }
  }
  const std::string extension = std::filesystem::path(path).extension();
  if (cause.empty())
    cause = extension.empty() ? "the name has no extension; "
                              : fmt::format("no format has the extension {}; ", Quoted(extension));
  cause += SuggestNames(extension, known, "extensions");
  return found;
}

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
  const TimeSeries input = OpenFile(registry, path);
  Losses losses;
  if (input.GetNumberOfSteps() > steps)
    losses.push_back(
        fmt::format("{} of its {} time steps", input.GetNumberOfSteps() - steps, input.Times.size()));
  const ScopedShare scoped({comm::GetRank(), comm::GetNumberOfRanks()});
  for (std::size_t step = 0; step < std::min(steps, input.GetNumberOfSteps()); ++step)
    CollectUnread(input.Read(step), losses);
  if (TakeNeedForWhole())
    losses.push_back(fmt::format("{} of pieces that differ where they meet", LostGridNote));
  return losses;
}

template <std::derived_from<FileOutput> Output>
Losses WriteTo(const plugin::Registry& registry, const FormatPointer& format, const TimeSeries& series,
               const std::string& path, const WriteOptions& options, const Inputs& inputs) {
  const bool isOntoItself = AreOneFile(inputs.Main, path);
  Losses unread = isOntoItself ? FindLeftBehind(registry, inputs.Main, series.GetNumberOfSteps()) : Losses();
  // A step that fails is the input's or a filter's fault, and is reported in their own words.
  std::exception_ptr stepFailure;
  const auto read = [&](std::size_t step) {
    const Guarded notWriting({});
    try {
      DataTree tree = series.Read(step);
      CollectUnread(tree, unread);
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

cont::TimeSeries OpenFile(const plugin::Registry& registry, const std::string& path) {
  using namespace detail;
  const std::string failure = "cannot read " + path;
  const auto source = std::make_shared<const TimeSeries>(OnFile(failure, [&] {
    const Guarded guarded(failure);
    std::string cause;
    const FormatPointer format = FindFormat(registry, path, false, cause);
    std::error_code error;
    if (!std::filesystem::exists(path, error)) Fail("{}", error ? error.message() : "there is no such file");
    if (!format) Fail("{}", std::filesystem::is_directory(path, error) ? "it is a folder" : cause);
    return format->Open(path);
  }));
  const auto read = [source, failure,
                     name = std::filesystem::path(path).filename().string()](std::size_t step) {
    return OnFile(failure, [&] {
      if (step >= source->GetNumberOfSteps())
        Fail("it has {} time steps, so there is no step {}", source->GetNumberOfSteps(), step);
      const Guarded guarded(failure);
      DataTree tree = GetShare().Rank == 0 || IsOnEveryRank(source->Read) ? source->Read(step) : DataTree();
      cont::Validate(tree);
      tree.Name = name;
      return tree;
    });
  };
  return {source->Times, read};
}

cont::TimeSeries OpenShares(const plugin::Registry& registry, const std::string& path) {
  const cont::TimeSeries file = OpenFile(registry, path);
  const auto read = [file, path](std::size_t step) {
    const auto readAs = [&](const detail::Share& share) {
      const detail::ScopedShare scoped(share);
      return file.Read(step);
    };
    const auto shareOut = [&](const cont::DataTree& own) -> std::optional<cont::DataTree> {
      if (comm::AllReduce(detail::TakeNeedForWhole(), std::logical_or())) return {};
      try {
        return pipeline::ShareOut(own);
      } catch (const cont::ErrorBadValue&) {
        return {};
      }
    };
    const std::string failure = "cannot read " + path;
    if (const cont::DataTree own = readAs({comm::GetRank(), comm::GetNumberOfRanks()});
        auto shares = detail::OnFile(failure, [&] { return shareOut(own); }))
      return std::move(*shares);
    // Parts that differ from rank to rank can be fitted together only by one that sees them all.
    const cont::DataTree whole = comm::GetRank() == 0 ? readAs({}) : cont::DataTree();
    return detail::OnFile(failure, [&] { return pipeline::ShareOut(whole); });
  };
  return {file.Times, read};
}

pipeline::FileOpener GetFileOpener(const plugin::Registry& registry) {
  return [&registry](const std::string& path, const plugin::Settings&) -> plugin::FileReader {
    const cont::TimeSeries file = OpenShares(registry, path);
    return {file.Times, [file](std::size_t step, const plugin::DataRequest&) { return file.Read(step); }};
  };
}

cont::DataTree ReadFile(const plugin::Registry& registry, const std::string& path) {
  return OpenFile(registry, path).Read(0);
}

std::shared_ptr<const plugin::Format> CheckOutput(const plugin::Registry& registry, const std::string& path,
                                                  const WriteOptions& options, const Inputs& inputs) {
  std::string cause;
  detail::FormatPointer format = detail::FindFormat(registry, path, true, cause);
  if (!format) throw cont::ErrorUsage(fmt::format("cannot write {}: {}", path, cause));
  detail::CheckOptions(*format, path, options);
  detail::OnFile("cannot write " + path, [&] { detail::CheckWritable(path); });
  if (comm::GetRank() == 0) CheckInputsAreSpared(path, inputs);
  return format;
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
  if (comm::GetNumberOfRanks() > 1 && (IsOnEveryRank(format->Write) || IsOnEveryRank(format->WriteSeries)))
    return WriteTo<SharedOutput>(registry, CheckOutput(registry, path, options, inputs), shares, path,
                                 options, inputs);
  Losses losses;
  pipeline::WorkOnWhole(
      shares, [&](const TimeSeries& whole) { losses = WriteFile(registry, whole, path, options, inputs); });
  return losses;
}

}  // namespace vizlet::converters
