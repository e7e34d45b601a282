#include "converters/build/StepMemory.h"

#include <algorithm>
#include <utility>

#include "converters/build/Unread.h"

namespace vizlet::converters::detail {
namespace {

thread_local StepMemory* memoryOfThread = nullptr;

}  // namespace

DataTree StepMemory::ReadStep(const std::function<DataTree()>& read, bool isAhead) {
  // A series that is a part of another's step has the memory of that.
  if (memoryOfThread != nullptr) return read();
  isAhead_ = isAhead;
  memoryOfThread = this;
  try {
    DataTree tree = read();
    memoryOfThread = nullptr;
    earlier_ = std::exchange(latest_, {});
    isFirst_ = false;
    return tree;
  } catch (...) {
    memoryOfThread = nullptr;
    earlier_.merge(latest_);
    throw;
  }
}

StepMemory* StepMemory::GetCurrent() { return memoryOfThread; }

bool StepMemory::IsReadingAhead() { return memoryOfThread != nullptr && memoryOfThread->isAhead_; }

std::shared_ptr<const void> StepMemory::Find(const std::string& key, bool isOfMesh,
                                             const std::function<std::shared_ptr<const void>()>& read) {
  const auto known = earlier_.lower_bound(key);
  const bool isKnown = known != earlier_.end() && known->first == key;
  Entry entry = isKnown ? std::move(earlier_.extract(known).mapped()) : Entry();
  if (!entry.Result) {
    entry.Unread = WithUnread([&] {
                     entry.Result = read();
                     return DataTree();
                   }).Unread;
  }
  std::ranges::for_each(entry.Unread, LeaveUnread);
  latest_.emplace(key, isKnown || (isFirst_ && isOfMesh) ? entry : Entry());
  return entry.Result;
}

}  // namespace vizlet::converters::detail
