// Each stretch of ids has a rank as its home, which collects their values and hands them out.
#include <algorithm>

#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Homes.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>

namespace vizlet::comm {

cont::UnknownArrayHandle FetchValues(const cont::UnknownArrayHandle& values,
                                     const cont::ArrayHandle<Id>& held, const cont::ArrayHandle<Id>& wanted,
                                     Id count) {
  const detail::Homes homes(count);
  std::map<int, std::pair<std::span<const Id>, PickedValues>> offers;
  for (const auto& [rank, ids] : homes.Divide(held.ReadSpan())) {
    const cont::ArrayHandleCounting<Id> places(ids.data() - held.GetReadPointer(), 1, std::ssize(ids));
    offers[rank] = {ids, {values, cont::Snapshot(places)}};
  }
  std::vector<cont::UnknownArrayHandle> parts{values.NewInstanceBasic()};
  std::vector<Id> rows(homes.Stretch, -1);
  for (Id next = 0; const auto& offer : Exchange(offers)) {
    parts.push_back(offer.second.second);
    for (const Id id : offer.second.first) rows.at(id % homes.Stretch) = next++;
  }
  const cont::UnknownArrayHandle collected = cont::Concatenate(parts);

  std::map<int, PickedValues> answers;
  for (const auto& [rank, ids] : Exchange(homes.Divide(wanted.ReadSpan()))) {
    std::vector<Id> picked(ids.size());
    std::ranges::transform(ids, picked.begin(), [&](Id id) { return rows.at(id % homes.Stretch); });
    if (std::ranges::count(picked, -1) > 0) throw cont::ErrorBadValue("a value is wanted that no rank holds");
    answers[rank] = {collected, cont::make_ArrayHandleMove(std::move(picked))};
  }
  parts.resize(1);
  for (const auto& answer : Exchange(answers)) parts.push_back(answer.second);
  return cont::Concatenate(parts);
}

}  // namespace vizlet::comm
