// On each kind of mesh, the answer of a plain run is the one that the others must give. Kinds are compared
// with each other on even meshes with linear fields: strictly where they have the same points and cells, and
// otherwise only for a remark, since many a right answer depends on the cells.
#include <vizlet/trials/TryFilter.h>

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vizlet/cont/BlockSeams.h>
#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/pipeline/ranks/Shares.h>
#include <vizlet/trials/Difference.h>
#include <vizlet/trials/Meshes.h>
#include <vizlet/trials/Rearranged.h>
#include <vizlet/trials/ThreadRanks.h>
#include <vizlet/trials/Totals.h>
#include <vizlet/trials/TrialMeshes.h>

namespace vizlet::trials {
namespace trying {

using cont::DataSet;
using cont::DataTree;

/// A filter may well add in single precision, in an order that changes.
constexpr Float64 Tolerance = 1e-5;

struct Outcome {
  std::optional<DataTree> Output = {};
  std::string Error = {};
  /// Whether the error is the filter's way to say that it has no answer.
  bool IsRefusal = false;
};

/// Findings with one cause. The first is told in full, and the others by their meshes' names.
class Findings {
public:
  void Add(const std::string& cause, const std::string& mesh, const std::string& first) {
    auto known = std::ranges::find(all_, cause, &Finding::Cause);
    if (known == all_.end()) return all_.push_back({cause, first, {}});
    known->Others.push_back(mesh);
  }

  std::vector<std::string> Tell() const {
    std::vector<std::string> told;
    for (const Finding& finding : all_)
      told.push_back(finding.Others.empty()
                         ? finding.First
                         : fmt::format("{} Also on {}.", finding.First, fmt::join(finding.Others, ", ")));
    return told;
  }

private:
  struct Finding {
    std::string Cause;
    std::string First;
    std::vector<std::string> Others;
  };
  std::vector<Finding> all_;
};

class Trial {
public:
  Trial(const plugin::Registry& registry, const plugin::Filter& filter, plugin::Settings settings,
        std::function<void(const std::string&)> starting)
      : registry_(registry), filter_(filter), settings_(std::move(settings)), starting_(std::move(starting)) {
    for (const plugin::Parameter& parameter : filter.Parameters) {
      if (!plugin::IsInUse(parameter, plugin::SettleChoices(filter.Parameters, settings_)) ||
          settings_.contains(parameter.Name))
        continue;
      if (parameter.Kind == plugin::ParameterKind::Input) settings_[parameter.Name] = "mesh";
      // A default names a field of the author's data.
      if (parameter.Kind != plugin::ParameterKind::Field || parameter.Default.empty() ||
          sheet_.HasField(parameter.Default))
        continue;
      if (const auto fitting = plugin::FindFittingFields(parameter.Fits, sheet_); !fitting.empty())
        settings_[parameter.Name] = fitting.front();
    }
  }

  void TrySource() {
    const TrialMesh none{"no input", "", false, {}, {}};
    const std::optional<DataTree> wanted = RunPlainly(none);
    if (!wanted) return;
    Judge(none, "a second time", Describe(*wanted, Run({}, "a second time"), true),
          "It keeps something from one run to the next, or its random numbers need a seed.");
    TryOnRanks(none, *wanted);
  }

  void TryKind(const TrialMesh& kind) {
    const std::optional<DataTree> wanted = RunPlainly(kind);
    if (!wanted || kind.Uneven.GetNumberOfPoints() == 0) return;
    const Outcome even = Run(kind.Even, "on " + kind.Name);
    evenResults_[kind.Name] = even;
    if (const auto model = evenResults_.find(kind.Model);
        model != evenResults_.end() && model->second.Output && even.Output)
      CompareKinds(kind, *model->second.Output, *even.Output);

    const auto tryChange = [&](const char* change, const auto& make, const char* cure) {
      const std::string doing = fmt::format("on {}, {}", kind.Name, change);
      const Outcome found = Run(make(kind.Uneven), doing);
      std::string difference = Describe(*wanted, found, false);
      // A new mesh may be cut along other diagonals, which with linear fields changes no total.
      if (!difference.empty() && found.Output && even.Output && MakesCells(kind.Uneven, *wanted)) {
        if (const Outcome again = Run(make(kind.Even), doing); again.Output && HasSize(*again.Output))
          difference = CompareTotals(*even.Output, *again.Output);
      }
      Judge(kind, change, difference, cure);
    };
    // A grid has one order, and no pieces.
    if (kind.Uneven.GetCellSet().GetKind() != cont::CellSetKind::Structured) {
      tryChange(
          "renumbered", [&](const DataSet& mesh) { return Renumbered(mesh, random_); },
          "The answer depends on the order of the points or cells: look for an index that is used as a "
          "value, a tie that the first one wins, or runs that write to one place.");
      tryChange(
          "in pieces", [](const DataSet& mesh) { return InPieces(mesh, 3, true); },
          "Pieces are joined before a filter sees them, so look for what depends on the order of the "
          "points.");
    }
    TryOnRanks(kind, *wanted);
  }

  Verdict GetVerdict() const { return {answered_, faults_.Tell(), remarks_.Tell()}; }

private:
  DataTree Apply(const DataTree& input, const DataSet& mesh) const {
    const cont::TimeSeries series{filter_.RunOverTime ? std::vector{0.0, 1.0} : std::vector<Float64>(),
                                  [&](std::size_t) { return input; }};
    return pipeline::RunFilterOverTime(
               registry_, filter_, settings_, series,
               [&](const std::string&) { return DataTree(takesItself_ ? mesh : sheet_); })
        .Output;
  }

  Outcome Run(const DataSet& mesh, const std::string& doing) const {
    if (starting_) starting_(doing);
    try {
      return {
          Apply(filter_.IsSource() ? DataTree() : DataTree(mesh, "the mesh"), mesh).MapLeaves(CloseSeams)};
    } catch (const cont::ErrorUserAbort&) {
      throw;
    } catch (const cont::Error& error) {
      const auto is = [&]<typename Kind>() { return dynamic_cast<const Kind*>(&error) != nullptr; };
      const bool isMistake = is.operator()<pipeline::ErrorBadResult>() ||
                             is.operator()<cont::ErrorArgumentSize>() ||
                             is.operator()<cont::ErrorInternal>() || is.operator()<cont::ErrorPlugin>();
      std::string cause = error.GetMessage();
      if (cause.starts_with(filter_.Name + ": ")) cause.erase(0, filter_.Name.size() + 2);
      return {std::nullopt, cause, !isMistake};
    }
  }

  std::optional<DataTree> RunPlainly(const TrialMesh& kind) {
    takesItself_ = false;
    Outcome plain = Run(kind.Uneven, "on " + kind.Name);
    if (plain.IsRefusal &&
        std::ranges::count(filter_.Parameters, plugin::ParameterKind::Input, &plugin::Parameter::Kind) > 0) {
      takesItself_ = true;
      plain = Run(kind.Uneven, "on " + kind.Name);
    }
    if (plain.Output) {
      answered_ += filter_.IsSource() || kind.Uneven.GetNumberOfPoints() > 0 ? 1 : 0;
    } else if (plain.IsRefusal) {
      remarks_.Add(plain.Error, kind.Name,
                   fmt::format("It refuses to run on {}: {}.", kind.Name, plain.Error));
    } else {
      faults_.Add("error", kind.Name, fmt::format("On {} it fails: {}.", kind.Name, plain.Error));
    }
    return plain.Output;
  }

  void TryOnRanks(const TrialMesh& kind, const DataTree& wanted) {
    if (starting_) starting_(fmt::format("on {}, on three ranks", kind.Name));
    Outcome found;
    const std::vector<std::string> errors = RunOnRanks(3, [&] {
      const DataTree read =
          comm::GetRank() == 0 && !filter_.IsSource() ? DataTree(kind.Uneven, "the mesh") : DataTree();
      const DataTree whole =
          pipeline::GatherWhole(Apply(filter_.IsSource() ? read : pipeline::ShareOut(read), kind.Uneven));
      if (comm::GetRank() == 0) found.Output = whole.MapLeaves(CloseSeams);
    });
    if (!errors.empty()) found = {std::nullopt, errors.front()};
    const IdComponent layers = filter_.GhostLayers.value_or(plugin::AllLayers);
    const std::string cure =
        filter_.CountGhostLayers
            ? "It looks farther than its CountGhostLayers says; have that give more, or plugin::AllLayers."
        : layers >= 0 ? fmt::format(
                            "It looks farther than its GhostLayers = {} reach; declare more, or none if it "
                            "needs the whole mesh, as for its bounds or a sum.",
                            layers)
                      : "The first rank ran it on the whole mesh, so it may keep something from one run to "
                        "the next, or have runs that write to one place.";
    Judge(kind, "on three ranks", Describe(wanted, found, false), cure);
  }

  void CompareKinds(const TrialMesh& kind, const DataTree& wanted, const DataTree& found) {
    const bool isStrict = kind.HasModelsCells;
    std::string difference =
        isStrict ? FindDifference(wanted, found, {Tolerance, false}) : CompareTotals(wanted, found);
    if (isStrict && !difference.empty() && MakesCells(kind.Even, found) && HasSize(wanted))
      difference = CompareTotals(wanted, found);
    if (difference.empty()) return;
    (isStrict ? faults_ : remarks_)
        .Add("kind", kind.Name,
             fmt::format(
                 "On {} the answer is not that on {}{}: {}. {}", kind.Name, kind.Model,
                 isStrict ? " with the same points and cells" : " of the same shape", difference,
                 isStrict ? "Look for what holds for one kind of cell or coordinates only, or refuse the "
                            "others with an error."
                          : "That is right only if it depends on the cells' sizes, shapes or neighbours."));
  }

  static bool MakesCells(const DataSet& input, const DataTree& output) {
    return output.GetNumberOfPoints() != input.GetNumberOfPoints() ||
           output.GetNumberOfCells() != input.GetNumberOfCells();
  }

  /// Totals say nothing of loose points.
  static bool HasSize(const DataTree& output) {
    return std::ranges::any_of(output.GetLeaves(),
                               [](const DataSet& leaf) { return cont::GetHighestDimension(leaf) > 0; });
  }

  static std::string Describe(const DataTree& wanted, const Outcome& found, bool includesStorage) {
    return found.Output ? FindDifference(wanted, *found.Output, {Tolerance, includesStorage})
                        : "it fails: " + found.Error;
  }

  std::string CompareTotals(const DataTree& wanted, const DataTree& found) const {
    const Totals totals = FindTotals(registry_, wanted);
    Totals others = FindTotals(registry_, found);
    // The size says most, where it differs.
    std::vector<std::pair<std::string, std::vector<Float64>>> ordered(totals.begin(), totals.end());
    std::stable_partition(ordered.begin(), ordered.end(),
                          [](const auto& entry) { return entry.first == "size"; });
    for (const auto& [name, numbers] : ordered) {
      const std::vector<Float64>& its = others[name];
      if (its.size() != numbers.size())
        return fmt::format(R"(it has {} totals of "{}", and not {})", its.size(), name, numbers.size());
      Float64 largest = 1;
      for (const Float64 number : numbers) largest = std::max(largest, std::abs(number));
      for (std::size_t index = 0; index < its.size(); ++index) {
        if (its[index] == numbers[index] ||
            std::abs(its[index] - numbers[index]) <= 10 * Tolerance * largest ||
            (std::isnan(its[index]) && std::isnan(numbers[index])))
          continue;
        const std::string what = !HasSize(wanted) ? fmt::format(R"("{}")", name)
                                 : name == "size" ? "the size of its cells"
                                 : name == "flux"
                                     ? "the flux of the coordinates, which tells which way it faces,"
                                 : name == "place" ? "the integral of its coordinates"
                                                   : fmt::format(R"(the integral of "{}")", name);
        return fmt::format("{} is {:.6g} and not {:.6g}", what, its[index], numbers[index]);
      }
    }
    return {};
  }

  void Judge(const TrialMesh& kind, const std::string& change, const std::string& difference,
             const std::string& cure) {
    if (!difference.empty())
      faults_.Add(change, kind.Name, fmt::format("On {}, {}: {}. {}", kind.Name, change, difference, cure));
  }

  const plugin::Registry& registry_;
  const plugin::Filter& filter_;
  plugin::Settings settings_;
  std::function<void(const std::string&)> starting_;
  DataSet sheet_ = MakeSecondInput();
  /// Whether a second input is the mesh itself, and not that sheet.
  bool takesItself_ = false;
  std::mt19937 random_{18};
  std::map<std::string, Outcome> evenResults_;
  int answered_ = 0;
  Findings faults_;
  Findings remarks_;
};

}  // namespace trying

Verdict TryFilter(const plugin::Registry& registry, const plugin::Filter& filter,
                  const plugin::Settings& settings, const std::function<void(const std::string&)>& starting) {
  plugin::CheckSettings(filter.Parameters, settings);
  trying::Trial trial(registry, filter, settings, starting);
  if (filter.IsSource()) {
    trial.TrySource();
  } else {
    for (const TrialMesh& kind : MakeTrialMeshes()) trial.TryKind(kind);
  }
  return trial.GetVerdict();
}

}  // namespace vizlet::trials
