// Opening a .frd file reads its headers, and sorts the blocks of results into steps. The mesh is read with
// the first step, and shared by the others.
#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"
#include "converters/modules/elements/FrdRecords.h"
#include "converters/modules/elements/Labels.h"
#include "converters/modules/elements/Readers.h"

namespace vizlet::converters::detail {
namespace {

struct FrdResult {
  /// Without values.
  Field Header;
  /// For each component, which of a record's values it is.
  std::vector<std::size_t> Order;
  FrdBlock Block;
};

/// What the blocks of one step have in common. A number that the file does not give is 0.
struct FrdMoment {
  Id Number = 0;
  Float64 Value = 0;
  Id Analysis = 0;
  Id Step = 0;
  Id Increment = 0;
  Id Mode = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 is the compiler's
  auto operator<=>(const FrdMoment&) const = default;
};

struct FrdStep {
  FrdMoment Moment;
  std::vector<FrdResult> Results = {};
};

/// The whole numbers that a text starts with, and then zeros. The last may touch a word, as in `1ALL`.
std::array<Id, 5> GetLeadingIntegers(std::string_view text) {
  std::array<Id, 5> integers{};
  for (Id& integer : integers) {
    text = TrimBlanks(text);
    text.remove_prefix(
        AsSize(std::from_chars(text.data(), text.data() + text.size(), integer).ptr - text.data()));
  }
  return integers;
}

/// Where the entry at a row and a column, from 1, comes among xx, yy, zz, xy, yz and xz; or -1.
Id GetSymmetricPlace(Id row, Id column) {
  if (std::min(row, column) < 1 || std::max(row, column) > 3) return -1;
  return row == column ? row - 1 : row + column == 3 ? 3 : row + column == 5 ? 4 : 5;
}

class FrdReader {
public:
  FrdReader(const InputFile& file, bool mayBeUnfinished) : file_(file) {
    Scanner text(file_, file_.GetText());
    try {
      ReadHeaders(text);
    } catch (const cont::ErrorFile& error) {
      const bool endsEarly =
          Scanner(text).AtEnd() || error.GetMessage().find("cut short") != std::string::npos;
      if (!endsEarly || elements_.empty()) throw;
      if (!mayBeUnfinished)
        Fail("{}; if the solver is still running, --read unfinished=read gives the steps so far",
             error.GetMessage());
      if (!steps_.empty()) steps_.pop_back();
      unread_.emplace_back("the last step, which may be unfinished");
    }
  }

  /// The steps' own values. One that repeats, as the frequency of two modes may, is raised a little. If they
  /// fall, as where a static step follows modes, the steps are counted from 1.
  std::vector<Float64> GetTimes() const {
    std::vector<Float64> times(steps_.size());
    std::ranges::transform(steps_, times.begin(), [](const FrdStep& step) { return step.Moment.Value; });
    if (times.size() < 2) return times;
    if (!std::ranges::is_sorted(times) || times.front() == times.back()) {
      std::iota(times.begin(), times.end(), 1.0);
      return times;
    }
    const auto positive = std::ranges::upper_bound(times, 0.0);
    const Float64 nearZero = positive != times.end() ? *positive : 1;
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (times[i] > times[i - 1]) continue;
      const Float64 size = steps_[i].Moment.Value != 0 ? std::abs(times[i]) : nearZero;
      times[i] = std::nextafter(times[i - 1] + 1e-9 * size, INFINITY);
    }
    return times;
  }

  DataTree Read(std::size_t step, const DataRequest& request) {
    LoadMesh();
    if (steps_.empty()) return *tree_;
    return WithUnread([&] {
      std::vector<Field> results;
      for (const FrdResult& result : steps_[step].Results) {
        if (plugin::WantsField(request, result.Header))
          results.push_back(InContext(Describe(result.Header), [&] { return ReadValues(result); }));
      }
      AddMomentFields(steps_[step].Moment, results);
      return WithResults(*tree_, results);
    });
  }

  plugin::FileContents List() {
    LoadMesh();
    std::vector<Field> headers;
    for (const FrdStep& step : steps_) {
      std::ranges::transform(step.Results, std::back_inserter(headers), &FrdResult::Header);
      AddMomentFields(step.Moment, headers);
    }
    return ListWithResults(*tree_, headers);
  }

private:
  static void AddMomentFields(const FrdMoment& moment, std::vector<Field>& fields) {
    const auto add = [&](const char* name, auto value) {
      fields.emplace_back(name, Association::WholeDataSet, cont::make_ArrayHandle({value}));
    };
    add(moment.Analysis == 2 ? "frequency" : "value", moment.Value);
    if (moment.Step > 0) add("step", static_cast<Int32>(moment.Step));
    if (moment.Increment > 0) add("increment", static_cast<Int32>(moment.Increment));
    if (moment.Mode > 0) add("mode", static_cast<Int32>(moment.Mode));
  }

  void ReadHeaders(Scanner& text) {
    FrdMoment moment;
    for (bool isFirst = true;; isFirst = false) {
      if (text.AtEnd()) Fail("the file is cut short: it lacks its last line, 9999");
      Scanner start = text;
      start.Word();
      const std::string_view line = text.Line();
      // Columns count from the end of the key, such as `100C`.
      const std::size_t digits = std::min(line.find_first_not_of("0123456789"), line.size());
      const std::string_view key = line.substr(0, digits + 1);
      const std::string_view rest = line.substr(key.size());
      if (line.starts_with("9999")) break;
      if (key == "2C" || key == "3C") {
        FrdBlock block =
            MakeBlock(start, GetLeadingIntegers(GetColumns(rest, 0, 30))[0], GetColumns(rest, 30));
        TakeFrdRecords(file_, text, block, key == "2C" ? 3 : 0);
        (key == "2C" ? nodes_ : elements_).push_back(block);
      } else if (key == "100C") {
        ReadResultHeader(text, start, rest, std::exchange(moment, {}));
      } else if (key == "1U" && rest.starts_with("MAT") && !GetColumns(rest, 8).empty()) {
        materials_[std::string(GetColumns(rest, 8))].push_back(
            static_cast<Int32>(GetLeadingIntegers(rest.substr(3, 5))[0]));
      } else if (key == "1P" && rest.starts_with("STEP")) {
        const auto numbers = GetLeadingIntegers(rest.substr(4));
        moment.Increment = numbers[1];
        moment.Step = numbers[2];
      } else if (key == "1P" && rest.starts_with("MODE")) {
        moment.Mode = GetLeadingIntegers(rest.substr(4))[0];
      } else if (key != "1C" && key != "1U" && key != "1P") {
        if (isFirst) Fail("it does not start with 1C, as a CalculiX .frd file does");
        start.FailHere(Scanner(text).AtEnd() ? "the file is cut short" : Quoted(line) + " is no header");
      }
    }
    if (nodes_.empty()) Fail("it has no nodes; the solver may have stopped before its first result");
  }

  static FrdBlock MakeBlock(const Scanner& start, Id count, std::string_view form) {
    const Id stored = GetLeadingIntegers(form)[0];
    if (stored < 0 || stored > FrdBlock::Doubles || count < 0)
      start.FailHere(
          fmt::format("a block has {} records in the form {}; the forms are 0 to 3", count, stored));
    return {static_cast<FrdBlock::Form>(stored), count};
  }

  static std::string_view TakeHeaderLine(Scanner& text, std::string_view key) {
    text.AtEnd();
    Scanner start = text;
    start.Word();
    const std::string_view line = text.Line();
    if (text.GetRest().empty()) Fail("the file is cut short in the header of a result");
    if (!line.starts_with(key)) start.FailHere(fmt::format("{} should start with {}", Quoted(line), key));
    return line;
  }

  void ReadResultHeader(Scanner& text, const Scanner& start, std::string_view header, FrdMoment moment) {
    const std::string_view value = GetColumns(header, 6, 12);
    if (!value.empty() && (!ParseNumber(value, moment.Value) || !std::isfinite(moment.Value)))
      start.FailHere(fmt::format("the time or frequency {} is not a finite number", Quoted(value)));
    moment.Analysis = GetLeadingIntegers(GetColumns(header, 50, 2))[0];
    moment.Number = GetLeadingIntegers(GetColumns(header, 52, 5))[0];
    FrdBlock block =
        MakeBlock(start, GetLeadingIntegers(GetColumns(header, 18, 12))[0], GetColumns(header, 67));

    const std::string_view line = TakeHeaderLine(text, "-4");
    const std::string name(GetColumns(line, 4, 8));
    const auto counts = GetLeadingIntegers(GetColumns(line, 12));
    std::vector<std::string> names;
    std::vector<Id> places;
    for (Id i = 0; i < counts[0]; ++i) {
      const std::string_view component = TakeHeaderLine(text, "-5");
      const auto [menu, kind, row, column, source] = GetLeadingIntegers(GetColumns(component, 12));
      // Such a component, as a vector's length is, is left to the viewer.
      if (source == 1) continue;
      names.emplace_back(GetColumns(component, 4, 8));
      places.push_back(kind == 4 ? GetSymmetricPlace(row, column) : -1);
    }
    if (names.empty() || std::ssize(names) > MostComponents)
      start.FailHere(fmt::format("{} has {} components", Quoted(name), names.size()));
    TakeFrdRecords(file_, text, block, std::ssize(names));
    if (counts[1] > 1) {
      unread_.push_back(fmt::format("the result {}, which is given by material or by element", Quoted(name)));
      return;
    }

    FrdResult result{
        Field(name, Association::Points, NewArray(ScalarType::Float64, 0, std::ssize(names)).Array),
        std::vector<std::size_t>(names.size()), block};
    std::iota(result.Order.begin(), result.Order.end(), 0);
    if (std::ranges::is_permutation(places, std::array<Id, 6>{0, 1, 2, 3, 4, 5})) {
      std::ranges::sort(result.Order, {}, [&](std::size_t i) { return places[i]; });
      for (const std::vector<std::string> stored = names; const std::size_t i : result.Order)
        names[AsSize(places[i])] = stored[i];
    }
    if (name == "DISP" && names.size() == 3) result.Header.SetRole(FieldRole::Vectors);
    result.Header.SetComponentNames(std::move(names));
    AddResult(moment, std::move(result));
  }

  void AddResult(const FrdMoment& moment, FrdResult result) {
    const auto [found, isNew] = stepOfMoment_.try_emplace(moment, steps_.size());
    const std::string name = result.Header.GetName().empty() ? "unnamed" : result.Header.GetName();
    // Without step numbers, only a name that comes again tells of the next step.
    if (isNew || (moment.Number == 0 && uses_.contains({found->second, name}))) {
      found->second = steps_.size();
      steps_.push_back({moment});
    }
    const Id use = ++uses_[{found->second, name}];
    result.Header.SetName(use > 1 ? fmt::format("{} ({})", name, use) : name);
    steps_[found->second].Results.push_back(std::move(result));
  }

  void LoadMesh() {
    const std::lock_guard lock(mutex_);
    if (tree_) return;
    ElementMesh mesh;
    for (const FrdBlock& block : nodes_) {
      mesh.ExpectNodes(std::min(block.Count, std::ssize(block.Records) / 16));
      ForEachFrdNode(file_, block, 3, [&](Id node, const Float64* at) {
        mesh.AddNode(node, {at[0], at[1], at[2]});
      });
    }
    FrdLabels labels{{}, {}, materials_};
    for (const FrdBlock& block : elements_) {
      // Files that were joined repeat their mesh.
      if (&block == elements_.data() || block.Records != elements_[0].Records)
        ReadFrdElements(file_, block, mesh, labels);
    }
    DataTree tree = mesh.TakeDataSet();
    tree.Unread = unread_;
    const auto add = [&](const char* name, std::vector<Int32>& own) {
      if (std::ranges::any_of(own, [](Int32 label) { return label != 0; }))
        tree.Leaf->AddCellField(name, cont::make_ArrayHandleMove(std::move(own)));
    };
    add("MaterialIds", labels.Materials);
    add("GroupIds", labels.Groups);
    AddNumberNames(tree, "material", labels.MaterialNames);
    pointOfNode_ = std::move(mesh.Nodes);
    tree_ = std::move(tree);
  }

  Field ReadValues(const FrdResult& result) const {
    const Id components = std::ssize(result.Order);
    const NewArray values = MakeMissingValues(tree_->GetNumberOfPoints(), components);
    bool hasStrays = false;
    ForEachFrdNode(file_, result.Block, components, [&](Id node, const Float64* record) {
      const Id point = pointOfNode_.Find(node);
      hasStrays = hasStrays || point == Numbering::None;
      if (point == Numbering::None) return;
      for (Float64* to = values.As<Float64>() + point * components; const std::size_t i : result.Order)
        *to++ = record[i];
    });
    if (hasStrays)
      LeaveUnread(
          fmt::format("the values of {} for nodes that the mesh lacks", Quoted(result.Header.GetName())));
    return result.Header.WithData(values.Array);
  }

  InputFile file_;
  std::vector<FrdBlock> nodes_;
  std::vector<FrdBlock> elements_;
  NumbersOfNames materials_;
  std::vector<FrdStep> steps_;
  std::map<FrdMoment, std::size_t> stepOfMoment_;
  /// How many results of each step have each name.
  std::map<std::pair<std::size_t, std::string>, Id> uses_;
  std::vector<std::string> unread_;
  std::mutex mutex_;
  std::optional<DataTree> tree_;
  Numbering pointOfNode_;
};

}  // namespace

plugin::FileReader OpenFrd(const InputFile& file, bool mayBeUnfinished) {
  const auto reader = std::make_shared<FrdReader>(file, mayBeUnfinished);
  return {reader->GetTimes(), std::bind_front(&FrdReader::Read, reader),
          std::bind_front(&FrdReader::List, reader)};
}

}  // namespace vizlet::converters::detail
