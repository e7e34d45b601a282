#pragma once

#include <chrono>
#include <set>

#include <vizlet/pipeline/GraphRunner.h>

#include "cli/Json.h"
#include "program/Activity.h"

namespace vizlet::cli {

/// Follows a run: shows the work in hand, tells the filters' notes, and keeps the account of where the time
/// went.
class RunAccount {
public:
  /// `nodes` are all that will run. The filters run on `device`.
  RunAccount(const std::vector<pipeline::Node>& nodes, cont::DeviceAdapterId device);

  /// For the runner's calls; they must be made inside `While` or `Produce`.
  pipeline::Watcher GetWatcher();

  /// Does `work`, which calls the runner, on the filters' device.
  template <std::invocable Work>
  auto While(const Work& work) {
    const cont::ScopedRuntimeDeviceTracker there(device_);
    Activity activity("reading");
    activity_ = &activity;
    return work();
  }

  /// The same for work that makes one time step for the writer. The time between two is the writer's.
  cont::DataTree Produce(const std::function<cont::DataTree()>& work);

  /// A collective, to be called once the output is written.
  Json FinishReport();

private:
  Json MakeEntry(const pipeline::StepReport& report) const;
  void Record(const pipeline::Node& node, std::optional<std::size_t> step,
              const pipeline::StepReport& report);
  void AddToWrite();

  cont::DeviceAdapterId device_;
  /// Each filter's number among them all, from 1.
  std::map<pipeline::NodeId, std::size_t> numbers_;
  Activity* activity_ = nullptr;
  std::chrono::steady_clock::time_point produced_ = std::chrono::steady_clock::now();
  cont::Transfers moved_;
  pipeline::StepReport write_{"write", pipeline::GetCurrentDeviceName()};
  Json entries_ = Json::array();
  /// The filters' entries for the result in hand. One that runs at several time steps for it has their sum.
  std::vector<Json> filters_;
  std::map<pipeline::NodeId, std::size_t> filterOfNode_;
  std::set<std::string> told_;
};

}  // namespace vizlet::cli
