#include <vizlet/pipeline/ranks/Copies.h>

#include <algorithm>

#include <vizlet/comm/Ranks.h>

namespace vizlet::pipeline::detail {

Copies::Copies(Id count, const std::vector<std::pair<Id, Address>>& copies) : sources_(CountFrom(0, count)) {
  std::vector<Address> foreign;
  for (const auto& copy : copies) {
    if (copy.second.Rank != comm::GetRank()) foreign.push_back(copy.second);
  }
  std::ranges::sort(foreign);
  foreign.erase(std::unique(foreign.begin(), foreign.end()), foreign.end());
  foreign_ = std::ssize(foreign);

  Id* const source = sources_.GetWritePointer();
  for (const int rank = comm::GetRank(); const auto& [item, original] : copies) {
    source[item] = original.Rank == rank
                       ? original.Index
                       : count + (std::ranges::lower_bound(foreign, original) - foreign.begin());
  }
  originals_ = ListIf(count, [source](Id item) { return source[item] == item; });

  std::map<int, std::vector<Id>> needed;
  for (const Address& original : foreign) needed[original.Rank].push_back(original.Index);
  for (auto& [rank, items] : comm::Exchange(needed))
    wanted_[rank] = cont::make_ArrayHandleMove(std::move(items));
}

Arrays Copies::FetchForeign(const Arrays& arrays) const {
  std::map<int, std::vector<comm::PickedValues>> outgoing;
  for (const auto& [rank, items] : wanted_) {
    for (const cont::UnknownArrayHandle& array : arrays) outgoing[rank].push_back({array, items});
  }
  const std::map<int, Arrays> incoming = comm::Exchange(outgoing);
  Arrays fetched(arrays.size());
  for (std::size_t index = 0; index < arrays.size(); ++index) {
    Arrays parts{arrays[index].NewInstanceBasic()};
    for (const auto& sent : incoming) parts.push_back(sent.second.at(index));
    fetched[index] = JoinArrays(parts);
  }
  return fetched;
}

void Copies::DropCopies() {
  const Id count = sources_.GetNumberOfValues();
  const Id kept = originals_.GetNumberOfValues();
  const Ids places = CountFrom(kept - count, count + foreign_);
  Id* const place = places.GetWritePointer();
  for (Id next = 0; const Id item : originals_.ReadSpan()) place[item] = next++;
  sources_ = GatherIds(places, sources_);
  for (auto& wanted : wanted_) wanted.second = GatherIds(places, wanted.second);
}

}  // namespace vizlet::pipeline::detail
