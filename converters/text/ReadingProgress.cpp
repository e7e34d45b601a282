#include "converters/text/ReadingProgress.h"

#include <vizlet/cont/device/Progress.h>

namespace vizlet::converters::detail {
namespace {

thread_local cont::Monitor* readersMonitor = nullptr;

/// Takes the thread's monitor over. The files of a set find none left, and report to that of the set.
class Following {
public:
  Following() : outer_(readersMonitor), taken_(cont::GetMonitor()) {
    if (taken_ == nullptr) return;
    taken_->StartPass(1);
    readersMonitor = taken_;
  }
  Following(const Following&) = delete;
  Following& operator=(const Following&) = delete;
  ~Following() { readersMonitor = outer_; }

private:
  cont::Monitor* outer_;
  cont::Monitor* taken_;
  cont::ScopedMonitor none_{nullptr};
};

}  // namespace

plugin::FileReader FollowReading(const std::function<plugin::FileReader()>& open) {
  const Following opening;
  plugin::FileReader file = open();
  file.Read = [read = std::move(file.Read)](std::size_t step, const DataRequest& request) {
    const Following reading;
    return read(step, request);
  };
  return file;
}

void ReportReading(std::size_t done, std::size_t size) {
  if (readersMonitor == nullptr) return;
  readersMonitor->ThrowIfCancelled();
  readersMonitor->SetProgress(static_cast<Id>(done), static_cast<Id>(size));
}

}  // namespace vizlet::converters::detail
