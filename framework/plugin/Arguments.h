#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

#include <vizlet/cont/data/DataTree.h>
#include <vizlet/plugin/Worklet.h>

namespace vizlet::plugin {

class Registry;

namespace detail {
struct FilterRun;
}

/// The values of shape parameters. A plane's normal is not zero, but need not have length 1.
struct Plane {
  Vec3f_64 Origin;
  Vec3f_64 Normal;
};
struct Sphere {
  Vec3f_64 Center;
  Float64 Radius;
};
struct Line {
  Vec3f_64 Start;
  Vec3f_64 End;
};

/// The data for an input parameter of a filter that is called.
struct NamedInput {
  std::string Name;
  const cont::DataTree& Data;
};

/// What a running filter is told, and its way to tell the user something. Every value has been checked
/// against its parameter. Asking for an undeclared name, or for another kind, throws `ErrorBadValue`.
class VIZLET_EXPORT Arguments {
public:
  explicit Arguments(detail::FilterRun& run) : run_(&run) {}

  /// Whether the user gave this parameter, or any part of this shape, a value.
  bool IsGiven(const std::string& name) const;

  Float64 GetNumber(const std::string& name) const;
  Int64 GetInteger(const std::string& name) const;
  bool GetFlag(const std::string& name) const;
  /// The value of a text, choice or file parameter, or the name in a field parameter.
  const std::string& GetText(const std::string& name) const;
  Vec3f_64 GetVector(const std::string& name) const;
  std::vector<Float64> GetList(const std::string& name) const;
  Plane GetPlane(const std::string& name) const;
  Bounds GetBox(const std::string& name) const;
  Sphere GetSphere(const std::string& name) const;
  Line GetLine(const std::string& name) const;
  /// The data that an input parameter names. Throws `ErrorUsage` if the user named none.
  const cont::DataTree& GetInput(const std::string& name) const;

  /// The field that a field parameter names in `input`, averaged onto the place that it asks for.
  cont::Field GetField(const std::string& name, const cont::DataSet& input) const;
  /// A cell field of `input`, which is one of the filter's blocks, at its points: the mean of the cells
  /// around each, also of those in blocks that touch it. A label is picked, not averaged.
  cont::Field MoveToPoints(const cont::Field& cellField, const cont::DataSet& input) const;
  /// A point field of `input` on its cells: the mean of each cell's points. A label is picked, not averaged.
  static cont::Field MoveToCells(const cont::Field& pointField, const cont::DataSet& input);
  /// The finite range of what `GetField` gives, over all the blocks.
  Range GetFieldRange(const std::string& name) const;

  /// For a scale or a range that the filter takes from the data: `value` at the first time step that is run,
  /// and that same number at every later one. A NaN leaves the choice to a later step.
  Float64 HoldThroughTime(const std::string& name, Float64 value) const;

  /// Says which field the filter has chosen by itself for an optional field parameter that was left empty.
  /// The window's form and `--report` then name it.
  void ReportField(const std::string& name, const std::string& field) const;

  /// The result of another filter, of any plugin: `RunFilter("gradient", input, {{"field", "U"}})`. A source
  /// takes `{}` as its input. Its notes and errors become the caller's, under its name.
  ///
  /// If `input` has the cells of the caller's block, or of a result for it, the other filter sees all the
  /// blocks and has its own ghost layers. To that end the caller's function may be left at this call by an
  /// exception, which it must let pass, and be started again. Throws `ErrorPlugin` if filters call each other
  /// in a circle.
  cont::DataSet RunFilter(const std::string& filter, const cont::DataSet& input,
                          const Settings& settings = {}, std::initializer_list<NamedInput> inputs = {}) const;
  /// Another filter's result for a tree of blocks, with all the blocks and tables that it gives.
  template <std::same_as<cont::DataTree> Tree>
  Tree RunFilter(const std::string& filter, const Tree& input, const Settings& settings = {},
                 std::initializer_list<NamedInput> inputs = {}) const {
    return RunFilterOnTree(filter, input, settings, inputs);
  }

  /// Runs a registered worklet, of any plugin: `Invoke("scale", {field, result})`. Throws `ErrorPlugin` if
  /// there is none, and `ErrorBadType`, with the position and what would fit, for a wrong argument.
  void Invoke(const std::string& worklet, std::vector<WorkletArgument> given,
              const Settings& settings = {}) const;

  /// Has a shared tag's provider build the argument for it. A parameter of the tag that `settings` leaves out
  /// takes the value of the caller's own of that name. Throws `ErrorPlugin` if no plugin provides that
  /// version.
  template <SharedTag T>
  auto BuildTag(const cont::DataSet& input, const Settings& settings = {}) const {
    decltype(T::Unpack({})) built{};
    BuildTag(T::Name, T::Layout, input, settings, [&](const TagValue& value) { built = T::Unpack(value); });
    return built;
  }

  /// `input.MapLeaves` for a `RunOnTree`, which works on many small blocks in parallel. The results, notes
  /// and errors are those of working in turn. `work` keeps no state, may be called again for a block, and
  /// uses only the `Arguments` that it is given.
  cont::DataTree MapBlocks(
      const cont::DataTree& input,
      const std::function<cont::DataSet(const cont::DataSet& block, const Arguments& arguments)>& work) const;

  /// The plugins of the program that runs the filter, as to read a file in any of its formats.
  const Registry& GetRegistry() const;

  /// Tells the user something that is not an error. The same words are told once, whatever the blocks.
  void Note(const std::string& text) const;

private:
  cont::DataTree RunFilterOnTree(const std::string& filter, const cont::DataTree& input,
                                 const Settings& settings, std::initializer_list<NamedInput> inputs) const;
  void BuildTag(const TagName& name, TagLayout layout, const cont::DataSet& input, const Settings& settings,
                const std::function<void(const TagValue&)>& take) const;

  detail::FilterRun* run_;
};

}  // namespace vizlet::plugin
