#include <vizlet/cont/data/detail/Memo.h>

#include <algorithm>

namespace vizlet::cont::detail {

MemoKey& MemoKey::Add(const UnknownArrayHandle& array) {
  Name += '\n' + array.GetValueTypeName();
  if (array.GetNumberOfValues() == 0) return *this;
  Arrays.push_back(IsNumeric(array.GetComponentType()) ? array.GetBuffer().GetIdentity()
                                                       : std::weak_ptr<const void>());
  return *this;
}

std::shared_ptr<const void> Memo::Find(const MemoKey& key) {
  const std::lock_guard lock(mutex_);
  results_.remove_if([](const auto& result) {
    return std::ranges::any_of(result.first.Arrays, &std::weak_ptr<const void>::expired);
  });
  const auto found = std::ranges::find_if(results_, [&](const auto& result) {
    return result.first.Name == key.Name && result.first.Numbers == key.Numbers &&
           std::ranges::equal(result.first.Arrays, key.Arrays,
                              [](const auto& a, const auto& b) { return a.lock() == b.lock(); });
  });
  if (found == results_.end()) return nullptr;
  results_.splice(results_.begin(), results_, found);
  return found->second;
}

void Memo::Keep(const MemoKey& key, std::shared_ptr<const void> result) {
  const std::lock_guard lock(mutex_);
  results_.emplace_front(key, std::move(result));
  if (results_.size() > MostResults) results_.pop_back();
}

}  // namespace vizlet::cont::detail
