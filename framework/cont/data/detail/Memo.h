#pragma once

#include <atomic>
#include <concepts>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <vizlet/cont/array/UnknownArrayHandle.h>

namespace vizlet::cont::detail {

/// Says what a result is, and what it was worked out from besides the cells.
struct MemoKey {
  std::string Name;
  std::vector<Float64> Numbers = {};
  std::vector<std::weak_ptr<const void>> Arrays = {};

  /// Adds an array as it is now. One that is not stored as plain numbers never matches again.
  MemoKey& Add(const UnknownArrayHandle& array);
};

/// The last few results that were worked out from one cell set, for a slider that asks for them again. They
/// go with the cell set, so none may hold it.
class Memo {
public:
  static constexpr std::size_t MostResults = 4;

  /// What `make()` gave for this key, now or before. One name always has one type.
  template <std::invocable Make>
  auto Remember(const MemoKey& key, const Make& make) {
    using Result = const std::invoke_result_t<Make>;
    std::shared_ptr<const void> result = Find(key);
    if (!result) Keep(key, result = std::make_shared<Result>(make()));
    return *static_cast<Result*>(result.get());
  }

  std::shared_ptr<const void> Find(const MemoKey& key);
  void Keep(const MemoKey& key, std::shared_ptr<const void> result);

  /// Whether `Validate` has found the cells sound.
  std::atomic<bool> AreCellsValid = false;

private:
  std::mutex mutex_;
  /// The last one used is first.
  std::list<std::pair<MemoKey, std::shared_ptr<const void>>> results_;
};

}  // namespace vizlet::cont::detail
