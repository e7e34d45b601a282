// The first rank joins the regions that have a seam point in common, sorts them all, and tells each rank the
// places of its own.
#include <vizlet/vizlet.h>

#include "DisjointSets.h"
#include "connectivity/Regions.h"

namespace vizlet::reshape {
namespace {

using cont::ArrayHandle;

/// What a rank tells the first of each of its blocks.
using Report = std::vector<std::pair<ArrayHandle<Region>, ArrayHandle<SeamPoint>>>;

/// The place and size of each region of the reports, one after the other.
std::vector<Id2> JoinAndSort(const std::vector<Report>& reports) {
  std::vector<Region> regions;
  std::vector<Id3> seams;
  for (const Report& report : reports) {
    for (Id block = 0; const auto& [own, seam] : report) {
      std::ranges::transform(seam.ReadSpan(), std::back_inserter(seams), [&](const SeamPoint& point) {
        return Id3(block, point.GlobalId, std::ssize(regions) + point.Region);
      });
      std::ranges::copy(own.ReadSpan(), std::back_inserter(regions));
      ++block;
    }
  }
  std::sort(seams.begin(), seams.end());
  const ArrayHandle<Id> sets = MakeSets(std::ssize(regions));
  const Parents parents(sets.WritePortal());
  for (std::size_t i = 1; i < seams.size(); ++i) {
    if (seams[i][0] == seams[i - 1][0] && seams[i][1] == seams[i - 1][1])
      JoinSets(parents, seams[i][2], seams[i - 1][2]);
  }

  // A root takes its set's cells. They are negated, so that the largest is sorted first.
  using Key = Vec<Float64, 5>;
  std::vector<Key> keys(regions.size(), Key(0));
  for (Id index = 0; const Region& part : regions) {
    const auto root = static_cast<std::size_t>(FindRoot(parents, index++));
    Vec3f_64& corner = regions[root].Corner;
    if (part.Corner < corner) corner = part.Corner;
    keys[root] =
        Key(keys[root][0] - static_cast<Float64>(part.Cells), corner[0], corner[1], corner[2], part.Block);
  }
  const ArrayHandle<Id> order = cont::Algorithm::SortedOrder(cont::make_ArrayHandle(keys, CopyFlag::Off));
  std::vector<Id2> ranked(regions.size());
  for (Id place = 0; const Id region : order.ReadSpan()) {
    const auto cells = static_cast<Id>(-keys.data()[region][0]);
    ranked.data()[region] = {cells > 0 ? place++ : -1, cells};
  }
  for (Id index = 0; Id2 & own : ranked) own = ranked.data()[FindRoot(parents, index++)];
  return ranked;
}

}  // namespace

std::vector<ArrayHandle<Id2>> RankRegions(const std::vector<BlockRegions>& blocks) {
  Report own;
  for (const BlockRegions& block : blocks) own.emplace_back(block.Regions, block.Seam);
  const std::vector<Report> reports = comm::Gather(own);
  const std::vector<Id2> ranked = JoinAndSort(reports);
  std::map<int, std::vector<ArrayHandle<Id2>>> answers;
  const Id2* next = ranked.data();
  for (int rank = 0; const Report& report : reports) {
    std::vector<ArrayHandle<Id2>>& answer = answers[rank++];
    for (const auto& [regions, seam] : report) {
      answer.push_back(cont::make_ArrayHandle(next, regions.GetNumberOfValues(), CopyFlag::On));
      next += regions.GetNumberOfValues();
    }
  }
  return comm::Exchange(answers).at(0);
}

}  // namespace vizlet::reshape
