// One step at most is read ahead, and never while the caller's thread is in the file's functions. If that
// fails in any way, the step is read again when it is asked for, so that errors come when and as they would
// without it.
#include "converters/series/StepReader.h"

#include <chrono>
#include <future>
#include <mutex>

#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/Append.h>
#include <vizlet/cont/device/Memory.h>
#include <vizlet/cont/device/Progress.h>

#include "converters/build/Pieces.h"
#include "converters/build/StepMemory.h"

namespace vizlet::converters::detail {
namespace {

bool AreSameExplicitPoints(const cont::CoordinateSystem& a, const cont::CoordinateSystem& b) {
  return a.GetKind() == cont::CoordinatesKind::Explicit && b.GetKind() == cont::CoordinatesKind::Explicit &&
         a.GetName() == b.GetName() && cont::HaveSameValues(a.GetData(), b.GetData());
}

/// Gives the leaves the cells and points of the `earlier` ones where those are equal, and lists their meshes.
void TakeEarlierMeshes(DataTree& tree, const std::vector<DataSet>& earlier, std::vector<DataSet>& meshes) {
  if (tree.Leaf && tree.Leaf->GetNumberOfCoordinateSystems() > 0) {
    DataSet& leaf = *tree.Leaf;
    if (meshes.size() < earlier.size()) {
      const DataSet& old = earlier[meshes.size()];
      if (HaveSameCells(old.GetCellSet(), leaf.GetCellSet())) leaf.SetCellSet(old.GetCellSet());
      if (AreSameExplicitPoints(old.GetCoordinateSystem(), leaf.GetCoordinateSystem()))
        leaf.AddCoordinateSystem(old.GetCoordinateSystem());
    }
    meshes.emplace_back(leaf.GetCellSet(), leaf.GetCoordinateSystem());
  }
  for (DataTree& block : tree.Blocks) TakeEarlierMeshes(block, earlier, meshes);
}

/// Whether another such step would take no more than an eighth of the memory, at a generous guess.
bool HasRoomForAnother(const DataTree& step) {
  Id numbers = 0;
  for (const DataSet& leaf : step.GetLeaves()) {
    if (leaf.GetCellSet().GetKind() != cont::CellSetKind::Structured)
      numbers += 3 * leaf.GetNumberOfPoints() + 4 * leaf.GetNumberOfCells();
    for (const Field& field : leaf.GetFields())
      numbers += field.GetNumberOfValues() * field.GetNumberOfComponents();
  }
  try {
    cont::CheckFitsInMemory(8.0 * sizeof(Float64) * static_cast<Float64>(numbers), {});
    return true;
  } catch (const cont::ErrorBadAllocation&) {
    return false;
  }
}

class StepReader {
public:
  explicit StepReader(plugin::FileReader file) : file_(std::move(file)) {}
  StepReader(const StepReader&) = delete;
  StepReader& operator=(const StepReader&) = delete;
  ~StepReader() {
    if (!ahead_.valid()) return;
    monitorOfAhead_.Cancel();
    ahead_.wait();
  }

  DataTree Read(std::size_t step, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    const bool isNext = step > 0 && next_ == step && request == request_;
    const std::optional<DataTree> early = TakeAhead(isNext);
    next_ = 0;
    DataTree tree = early ? *early : ReadNow(step, request, false);
    next_ = step + 1;
    request_ = request;
    if (isNext && next_ < file_.Times.size() && MayReadAhead() && HasRoomForAnother(tree)) StartAhead();
    return tree;
  }

  plugin::FileContents List() {
    const std::lock_guard lock(mutex_);
    WaitForAhead();
    return file_.List();
  }

  /// Measuring a step opens its file once more, which a series of other meshes is spared after its first.
  std::optional<plugin::VolumeSize> MeasureVolume(std::size_t step, const DataRequest& request) {
    const std::lock_guard lock(mutex_);
    if (!hasVolumes_) return {};
    if (step != next_) monitorOfAhead_.Cancel();
    WaitForAhead();
    const std::optional<plugin::VolumeSize> size = file_.MeasureVolume(step, request);
    hasVolumes_ = size.has_value();
    return size;
  }

private:
  DataTree ReadNow(std::size_t step, const DataRequest& request, bool isAhead) {
    DataTree tree = memory_.ReadStep([&] { return file_.Read(step, request); }, isAhead);
    std::vector<DataSet> meshes;
    TakeEarlierMeshes(tree, meshes_, meshes);
    meshes_ = std::move(meshes);
    return tree;
  }

  bool MayReadAhead() const {
    return !hasFailedAhead_ && request_.Share.Ranks == 1 && StepMemory::GetCurrent() == nullptr &&
           cont::GetThreadCount() > 1 &&
           cont::GetRuntimeDeviceTracker().CanRunOn(cont::DeviceAdapterTagTBB{});
  }

  void StartAhead() {
    monitorOfAhead_ = {};
    ahead_ = std::async(std::launch::async, [this, step = next_, request = request_] {
      const comm::detail::ScopedJob alone;
      const cont::ScopedMonitor monitored(&monitorOfAhead_);
      return ReadNow(step, request, true);
    });
  }

  /// Meanwhile the caller's monitor follows that reading, and can cancel it.
  void WaitForAhead() {
    if (!ahead_.valid()) return;
    cont::Monitor* const caller = cont::GetMonitor();
    if (caller != nullptr) caller->StartPass(1);
    while (ahead_.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
      if (caller == nullptr) continue;
      if (caller->IsCancelled()) monitorOfAhead_.Cancel();
      constexpr Id whole = 1000;
      caller->SetProgress(static_cast<Id>(monitorOfAhead_.GetProgress().Fraction * whole), whole);
    }
  }

  /// Waits for the reading ahead to end, and gives its step if that `isWanted` and sound.
  std::optional<DataTree> TakeAhead(bool isWanted) {
    if (!ahead_.valid()) return {};
    if (!isWanted) monitorOfAhead_.Cancel();
    WaitForAhead();
    std::optional<DataTree> tree;
    try {
      tree = ahead_.get();
    } catch (const std::exception&) {
      hasFailedAhead_ = !monitorOfAhead_.IsCancelled();
    }
    if (const cont::Monitor* caller = cont::GetMonitor()) caller->ThrowIfCancelled();
    return isWanted ? tree : std::nullopt;
  }

  plugin::FileReader file_;
  std::mutex mutex_;
  StepMemory memory_;
  /// Those of the last step that was read, without their fields.
  std::vector<DataSet> meshes_;
  /// The step after the last that was asked for, and what was asked of that one.
  std::size_t next_ = 0;
  DataRequest request_;
  /// A format that is not thread-safe fails, and would do so at every step.
  bool hasFailedAhead_ = false;
  bool hasVolumes_ = true;
  cont::Monitor monitorOfAhead_;
  std::future<DataTree> ahead_;
};

}  // namespace

plugin::FileReader ReadingInSequence(plugin::FileReader file) {
  if (file.Times.size() < 2) return file;
  const auto steps = std::make_shared<StepReader>(file);
  file.Read = std::bind_front(&StepReader::Read, steps);
  if (file.List) file.List = std::bind_front(&StepReader::List, steps);
  if (file.MeasureVolume) file.MeasureVolume = std::bind_front(&StepReader::MeasureVolume, steps);
  return file;
}

}  // namespace vizlet::converters::detail
