// What a reader has made of the time step before, by the stored bytes that it was made from. A step may be a
// set of files of any formats, so the memory is the thread's, and is not passed down.
#pragma once

#include <map>

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The memory of one series.
class StepMemory {
public:
  /// Reads a step with this memory. One that `isAhead` is read on a thread of its own, beside other work.
  DataTree ReadStep(const std::function<DataTree()>& read, bool isAhead);

  /// That of the step which the calling thread is reading, or null.
  static StepMemory* GetCurrent();
  static bool IsReadingAhead();

  /// What `read` gave for `key` in the step before, and left unread, or else what it gives now. One kind of
  /// key has one type. A result is kept once its key has come twice, or at the first step if it `isOfMesh`,
  /// so that what changes takes no memory.
  template <std::invocable Read>
  auto Remember(const std::string& key, bool isOfMesh, const Read& read) {
    using Result = const std::invoke_result_t<Read>;
    return *static_cast<Result*>(Find(key, isOfMesh, [&] { return std::make_shared<Result>(read()); }).get());
  }

private:
  struct Entry {
    std::shared_ptr<const void> Result;
    std::vector<std::string> Unread;
  };

  std::shared_ptr<const void> Find(const std::string& key, bool isOfMesh,
                                   const std::function<std::shared_ptr<const void>()>& read);

  /// An entry serves once in a step, so that blocks with the same cells do not share what is derived from
  /// them.
  std::multimap<std::string, Entry> earlier_;
  std::multimap<std::string, Entry> latest_;
  bool isFirst_ = true;
  bool isAhead_ = false;
};

}  // namespace vizlet::converters::detail
