// Opening a Gmsh file finds its sections and the headers of its results, which give the times. The mesh is
// read with the first step, and shared by the others.
#include <algorithm>
#include <mutex>

#include <vizlet/plugin/Selection.h>

#include "converters/build/Unread.h"
#include "converters/modules/elements/GmshViews.h"
#include "converters/modules/elements/Labels.h"
#include "converters/modules/elements/Readers.h"

namespace vizlet::converters::detail {
namespace {

class GmshReader {
public:
  GmshReader(const InputFile& file, bool averages)
      : file_(file), sections_(ListGmshSections(file)), views_(ListGmshViews(file, sections_)) {
    separates_ = !averages && std::ranges::count(views_, GmshView::Kind::ElementNodes, &GmshView::On) > 0;
    PlanSteps();
  }

  std::vector<Float64> GetTimes() const {
    std::vector<Float64> times(steps_.size());
    std::ranges::transform(steps_, times.begin(), [](const auto& step) { return step.first; });
    return times;
  }

  bool HasResults() const { return !views_.empty(); }

  DataTree Read(std::size_t step, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    LoadMesh();
    std::vector<ViewStep> present = atAllTimes_;
    std::vector<Field> results;
    if (!steps_.empty()) {
      const std::vector<ViewStep>& own = steps_[step].second;
      present.insert(present.end(), own.begin(), own.end());
      if (!hasTrueTimes_) results.push_back(MakeTimeField(own[0].second->Time));
    }
    std::ranges::sort(present);
    return WithUnread([&] {
      for (const ViewStep& one : present) {
        if (!plugin::WantsField(request, one.first->Header)) continue;
        results.push_back(
            InContext(Describe(one.first->Header), [&] { return values_->Read(*one.first, *one.second); }));
      }
      return WithResults(mesh_->Tree, results);
    });
  }

  plugin::FileContents List() {
    const std::lock_guard lock(mutex_);
    LoadMesh();
    std::vector<Field> headers(views_.size());
    std::ranges::transform(views_, headers.begin(), &GmshView::Header);
    if (!steps_.empty() && !hasTrueTimes_) headers.push_back(MakeTimeField(0));
    return ListWithResults(mesh_->Tree, headers);
  }

private:
  using ViewStep = std::pair<const GmshView*, const GmshStep*>;

  static Field MakeTimeField(Float64 time) {
    return {"gmsh:time", Association::WholeDataSet, cont::make_ArrayHandle<Float64>({time})};
  }

  /// Views meet at equal times. Where times do not rise, as when a solver leaves them all at 0, they meet at
  /// equal step numbers. A view with only a step 0 holds at all times.
  void PlanSteps() {
    const auto rises = [](const GmshView& view, auto member) {
      return std::ranges::adjacent_find(view.Steps, std::greater_equal(), member) == view.Steps.end();
    };
    const bool changes =
        std::ranges::any_of(views_, [](const GmshView& view) { return view.Steps.size() > 1; });
    const bool hasOneTime = std::ranges::all_of(views_, [&](const GmshView& view) {
      return view.Steps[0].Time != 0 && view.Steps[0].Time == views_[0].Steps[0].Time;
    });
    hasTrueTimes_ =
        std::ranges::all_of(views_, [&](const GmshView& view) { return rises(view, &GmshStep::Time); });
    std::map<Float64, std::vector<ViewStep>> steps;
    for (const GmshView& view : views_) {
      if (changes ? view.Steps.size() == 1 && view.Steps[0].Index == 0 : !hasOneTime) {
        atAllTimes_.emplace_back(&view, view.Steps.data());
        continue;
      }
      const bool isNumbered = rises(view, &GmshStep::Index);
      for (const GmshStep& step : view.Steps) {
        const Id number = isNumbered ? step.Index : &step - view.Steps.data();
        steps[hasTrueTimes_ ? step.Time : static_cast<Float64>(number)].emplace_back(&view, &step);
      }
    }
    steps_.assign(steps.begin(), steps.end());
  }

  void LoadMesh() {
    if (values_) return;
    mesh_ = ReadGmshMesh(file_, sections_, separates_);
    values_.emplace(file_, sections_, *mesh_, separates_);
  }

  InputFile file_;
  std::vector<GmshSection> sections_;
  std::vector<GmshView> views_;
  bool separates_ = false;
  bool hasTrueTimes_ = true;
  std::vector<ViewStep> atAllTimes_;
  std::vector<std::pair<Float64, std::vector<ViewStep>>> steps_;
  std::mutex mutex_;
  std::optional<GmshMesh> mesh_;
  std::optional<GmshValues> values_;
};

}  // namespace

plugin::FileReader OpenGmsh(const InputFile& file, bool averages) {
  const auto reader = std::make_shared<GmshReader>(file, averages);
  plugin::FileReader opened{reader->GetTimes(), std::bind_front(&GmshReader::Read, reader)};
  if (reader->HasResults()) opened.List = std::bind_front(&GmshReader::List, reader);
  return opened;
}

}  // namespace vizlet::converters::detail
