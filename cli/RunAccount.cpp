#include "cli/RunAccount.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/device/Memory.h>
#include <vizlet/pipeline/ranks/Shares.h>

#include "program/Console.h"

namespace vizlet::cli {
namespace {

/// What each rank has needed so far, on the first.
Json DescribeRanks() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  Json ranks = Json::array();
  for (const auto& [kibibytes, sent] :
       comm::Gather(std::pair(usage.ru_maxrss, comm::detail::GetJob().GetTraffic()))) {
    ranks.push_back({{"peak_memory_bytes", 1024 * kibibytes},
                     {"messages_sent", sent.Messages},
                     {"bytes_sent", sent.Bytes}});
  }
  return ranks;
}

}  // namespace

RunAccount::RunAccount(const std::vector<pipeline::Node>& nodes, cont::DeviceAdapterId device)
    : device_(device) {
  for (const pipeline::Node& node : nodes) {
    if (node.File.empty()) numbers_.emplace(node.Id, numbers_.size() + 1);
  }
}

pipeline::Watcher RunAccount::GetWatcher() {
  const auto starting = [this](const pipeline::Node& node, std::optional<std::size_t> step) {
    const std::string when = step ? fmt::format(", time step {}", *step) : "";
    activity_->Change(node.File.empty() ? fmt::format("running {} (filter {} of {}){}", node.Filter,
                                                      numbers_.at(node.Id), numbers_.size(), when)
                                        : "reading " + node.File + when);
  };
  return {starting, std::bind_front(&RunAccount::Record, this)};
}

cont::DataTree RunAccount::Produce(const std::function<cont::DataTree()>& work) {
  if (!entries_.empty()) AddToWrite();
  cont::DataTree result = While(work);
  for (Json& filter : std::exchange(filters_, {})) entries_.push_back(std::move(filter));
  filterOfNode_.clear();
  const cont::Piece whole = pipeline::CountWhole(result);
  write_.Points += whole.Points;
  write_.Cells += whole.Cells;
  produced_ = std::chrono::steady_clock::now();
  moved_ = cont::GetTransfers();
  // Writers allocate outside the pool, which by now holds the input.
  cont::ReleasePooledMemory();
  return result;
}

Json RunAccount::FinishReport() {
  AddToWrite();
  write_.Milliseconds =
      comm::AllReduce(write_.Milliseconds, [](Float64 a, Float64 b) { return std::max(a, b); });
  entries_.push_back(MakeEntry(write_));
  Json report{{"steps", entries_}};
  if (comm::GetNumberOfRanks() > 1) report["ranks"] = DescribeRanks();
  return report;
}

void RunAccount::AddToWrite() {
  write_.Milliseconds +=
      std::chrono::duration<Float64, std::milli>(std::chrono::steady_clock::now() - produced_).count();
  write_.Moved.ToHost += (cont::GetTransfers() - moved_).ToHost;
}

Json RunAccount::MakeEntry(const pipeline::StepReport& report) const {
  Json entry{{"name", report.Name},
             {"device", report.Device},
             {"milliseconds", report.Milliseconds},
             {"points", report.Points},
             {"cells", report.Cells}};
  if (device_ == cont::DeviceAdapterTagCuda{}) {
    entry["bytes_to_device"] = report.Moved.ToDevice;
    entry["bytes_to_host"] = report.Moved.ToHost;
  }
  for (const auto& [name, value] : report.Values) entry["parameters"][name] = value;
  return entry;
}

void RunAccount::Record(const pipeline::Node& node, std::optional<std::size_t> step,
                        const pipeline::StepReport& report) {
  for (const std::string& note : report.Notes) {
    if (const auto [text, isNew] = told_.insert(report.Name + ": " + note); isNew) TellAll("note", {*text});
  }
  Json entry = MakeEntry(report);
  if (step) entry["time_step"] = *step;
  if (!node.File.empty()) {
    entries_.push_back(std::move(entry));
  } else if (const auto [earlier, isNew] = filterOfNode_.emplace(node.Id, filters_.size()); isNew) {
    filters_.push_back(std::move(entry));
  } else {
    Json& sum = filters_[earlier->second]["milliseconds"];
    sum = sum.get<Float64>() + report.Milliseconds;
  }
}

}  // namespace vizlet::cli
