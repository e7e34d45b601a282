// Steps are written as they are read, by a plan that is made from the first. A step that does not fit, with
// a new field or block for instance, widens the plan, and the file is started again. Before that the plan
// looks as far ahead as the writer has come, so all the attempts together cost a few times one.
#include <algorithm>

#include "converters/modules/hdf/vtkhdf/BlockWriter.h"
#include "converters/modules/hdf/vtkhdf/VtkHdf.h"

namespace vizlet::converters::detail::vtkhdf {
namespace {

constexpr const char* MainPath = "/VTKHDF";
constexpr const char* AssemblyPath = "/VTKHDF/Assembly";

/// Writes a node of the plan, and those below it.
class NodeWriter {
public:
  /// `path` is a group that exists. `taken` has the names in /VTKHDF.
  NodeWriter(Attempt& attempt, const NodePlan& plan, std::string path, std::set<std::string>& taken)
      : attempt_(attempt), plan_(plan), path_(std::move(path)) {
    if (plan.Content == NodePlan::Holds::Nothing) return;
    if (plan.Content != NodePlan::Holds::Blocks) {
      block_ = std::make_unique<BlockWriter>(attempt, plan, path_);
      return;
    }
    // Unless the root has the times too, VTK 9.7 shows the first step at every time.
    if (path_ == AssemblyPath && (attempt.HasSteps() || !plan.Fields.Get().empty()))
      rootStore_ = std::make_unique<Store>(attempt, MainPath, attempt.HasSteps());
    groupFields_ = std::make_unique<FieldWriter>(attempt, plan, path_, rootStore_.get());
    std::vector<std::string> wanted(plan.Children.size());
    std::ranges::transform(plan.Children, wanted.begin(), &NodePlan::Name);
    // A reader looks for a group's field data and steps under these.
    std::set<std::string> siblings{"FieldData", "Steps"};
    const std::vector<std::string> names = ChooseNames(wanted, "Block", siblings);
    children_.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
      const NodePlan& child = plan.Children[i];
      const std::string member = fmt::format("{}/{}", path_, names[i]);
      const bool isGroup = child.Content == NodePlan::Holds::Blocks;
      const std::string home =
          isGroup ? member : fmt::format("{}/{}", MainPath, ChooseNames({&names[i], 1}, "", taken)[0]);
      attempt.File.AddGroup(home);
      if (!isGroup) attempt.File.AddLink(member, home);
      KeepName(attempt, home, names[i], child.Name);
      children_.emplace_back(attempt, child, home, taken);
    }
  }

  /// Null for a step that lacks the node.
  void AddStep(const DataTree* tree) {
    using enum own::Presence;
    const own::Presence presence = tree == nullptr                      ? Absent
                                   : GetContent(*tree) == plan_.Content ? Held
                                                                        : EmptySlot;
    presences_.push_back(static_cast<Int8>(presence));
    if (block_) block_->AddStep(tree != nullptr && tree->Leaf ? &*tree->Leaf : nullptr);
    if (groupFields_)
      groupFields_->StartStep(tree != nullptr ? std::span(tree->Fields) : std::span<const Field>());
    const std::vector<const DataTree*> blocks = plan_.Match(tree);
    for (std::size_t i = 0; i < blocks.size(); ++i) children_[i].AddStep(blocks[i]);
  }

  /// Returns how many data sets were written.
  Id Finish() {
    if (block_) block_->Finish();
    if (rootStore_) rootStore_->Finish();
    if (groupFields_) groupFields_->Finish();
    if (std::ranges::count(presences_, static_cast<Int8>(own::Presence::Held)) < std::ssize(presences_))
      attempt_.File.SetValues(path_, own::Presences, cont::make_ArrayHandle(presences_, CopyFlag::On));
    Id count = block_ ? 1 : 0;
    for (NodeWriter& child : children_) count += child.Finish();
    return count;
  }

private:
  Attempt& attempt_;
  const NodePlan& plan_;
  std::string path_;
  std::unique_ptr<BlockWriter> block_;
  std::unique_ptr<Store> rootStore_;
  std::unique_ptr<FieldWriter> groupFields_;
  std::vector<NodeWriter> children_;
  std::vector<Int8> presences_;
};

/// A step's tree as the one block of a group, since it may be a mesh at one time and a group at another.
DataTree ReadWrapped(const TimeSeries& series, std::size_t step) {
  DataTree top;
  top.Blocks.push_back(series.Read(step));
  top.Blocks[0].Name.clear();
  return top;
}

/// Writes the file by the plan `top`, from `tree` as the first step on. Returns the first step that does not
/// fit, which the plan then admits, or nothing if the file is whole.
std::optional<std::size_t> TryToWrite(const TimeSeries& series, NodePlan& top, DataTree tree,
                                      FileOutput& output) {
  // No session spans the reading of a step, for which another thread may need HDF5.
  std::optional<h5::Session> session(std::in_place);
  Attempt attempt{{output.GetPath(), output.GetOptions().Compress == plugin::Compression::Zlib},
                  series.Times};
  const bool isWrapped = top.Children.size() > 1;
  if (isWrapped)
    attempt.Losses.insert("a tree that is one data set at some steps only; it gets a level of blocks");
  const NodePlan& plan = isWrapped ? top : top.Children[0];
  const bool isComposite =
      plan.Content == NodePlan::Holds::Blocks || plan.Content == NodePlan::Holds::Nothing;

  attempt.File.AddGroup(MainPath);
  if (isComposite) {
    attempt.File.SetText(MainPath, "Type", "MultiBlockDataSet");
    attempt.File.SetValues(MainPath, "Version", cont::make_ArrayHandle<Id>({2, 1}));
    attempt.File.AddGroup(AssemblyPath);
  }
  std::set<std::string> taken{"Assembly", "FieldData", "Steps"};
  NodeWriter writer(attempt, plan, isComposite ? AssemblyPath : MainPath, taken);
  for (std::size_t step = 1;; ++step) {
    writer.AddStep(isWrapped ? &tree : &tree.Blocks[0]);
    if (step == series.GetNumberOfSteps()) break;
    session.reset();
    tree = {};
    tree = ReadWrapped(series, step);
    if (top.Admit(&tree, false)) return step;
    session.emplace();
  }
  if (writer.Finish() == 0 && !series.Times.empty())
    attempt.Losses.insert("the times of data without any data set");
  attempt.File.Flush();
  for (const std::string& loss : attempt.Losses) output.Lose(loss);
  return {};
}

}  // namespace

void Write(const TimeSeries& series, FileOutput& output) {
  if (output.GetOptions().Compress > plugin::Compression::Zlib)
    throw cont::ErrorUsage("HDF5 compresses with zlib only; ask for that, or for none");
  NodePlan top;
  for (;;) {
    DataTree first = ReadWrapped(series, 0);
    top.Admit(&first, true);
    const std::optional<std::size_t> misfit = TryToWrite(series, top, std::move(first), output);
    if (!misfit) return;
    for (std::size_t step = *misfit + 1; step <= 2 * *misfit && step < series.Times.size(); ++step) {
      const DataTree ahead = ReadWrapped(series, step);
      top.Admit(&ahead, false);
    }
  }
}

}  // namespace vizlet::converters::detail::vtkhdf
