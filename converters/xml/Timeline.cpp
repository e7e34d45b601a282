// A solver that restarts appends to its .pvd, so the list is a history, in which later entries overrule
// earlier ones. Entries with the same group, name and part form a track, which has one file at each time.
//
// 1. Spellings of one time with different digits become one.
// 2. A track that has several files at most of its times is several parts that were not numbered.
// 3. In each track, an entry replaces the one at its time. A stretch of rising times that comes back to a
//    time is a restart, and also drops the abandoned run's steps among its own. Times that are merely out of
//    order drop nothing.
// 4. A part that a restart no longer has is dropped from the steps that were written again.
#include "converters/xml/Timeline.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace vizlet::converters::detail {
namespace {

struct Listing : CollectionEntry {
  std::string Part;
  Float64 Time = 0;
  /// Its place in the file.
  std::size_t Position = 0;
};

/// In the order of the file.
using Track = std::vector<Listing*>;

bool AreNear(Float64 a, Float64 b, Float64 share) {
  return std::abs(a - b) <= share * std::max(std::abs(a), std::abs(b));
}

/// Times that agree to six digits are one, unless a track steps from one of them to another.
void UnifySpellings(std::vector<Listing>& listings, const std::vector<Track>& tracks) {
  struct Cluster {
    int Size = 0;
    bool HasSteps = false;
    Float64 Last = 0;
  };
  std::map<Float64, std::size_t> clusterOf;
  for (const Listing& listing : listings) clusterOf[listing.Time];
  std::vector<Cluster> clusters;
  for (Float64 previous = 0; auto& [time, index] : clusterOf) {
    if (clusters.empty() || !AreNear(previous, time, 5e-6)) clusters.emplace_back();
    index = clusters.size() - 1;
    ++clusters.back().Size;
    previous = time;
  }
  for (const Track& track : tracks) {
    for (std::size_t i = 1; i < track.size(); ++i) {
      const Listing& from = *track[i - 1];
      const Listing& to = *track[i];
      if (clusterOf[from.Time] != clusterOf[to.Time] || AreNear(from.Time, to.Time, 1e-14)) continue;
      Cluster& cluster = clusters[clusterOf[to.Time]];
      cluster.HasSteps =
          cluster.HasSteps || cluster.Size > 2 || (to.Time > from.Time && to.File != from.File);
    }
  }
  for (const Listing& listing : listings) clusters[clusterOf[listing.Time]].Last = listing.Time;
  for (Listing& listing : listings) {
    if (const Cluster& cluster = clusters[clusterOf[listing.Time]]; !cluster.HasSteps)
      listing.Time = cluster.Last;
  }
}

/// The track itself, or one for each of the files that it lists together at a time.
std::vector<Track> SplitUnnumbered(const Track& track, bool hasTime) {
  std::vector<Track> split;
  std::map<std::string_view, std::size_t> numbers;
  Id steps = 0;
  Id withSeveral = 0;
  for (std::size_t i = 0; i < track.size(); ++i) {
    if (i == 0 || track[i]->Time != track[i - 1]->Time) {
      numbers.clear();
      ++steps;
    }
    const auto [number, isNew] = numbers.try_emplace(track[i]->File, numbers.size());
    withSeveral += isNew && numbers.size() == 2 ? 1 : 0;
    split.resize(std::max(split.size(), numbers.size()));
    split[number->second].push_back(track[i]);
  }
  const bool isRewrittenStep = steps == 1 && hasTime && !track[0]->Part.empty();
  return 2 * withSeveral > steps && !isRewrittenStep ? split : std::vector<Track>(1, track);
}

/// What a track has at each time, and whether that replaced an earlier entry.
using Standing = std::map<Float64, std::pair<const Listing*, bool>>;

Standing Replay(const Track& track) {
  Standing standing;
  std::map<std::string_view, std::vector<Float64>> timesOfFile;
  for (auto begin = track.begin(), end = begin; begin != track.end(); begin = end) {
    for (++end; end != track.end() && (*end)->Time > end[-1]->Time;) ++end;
    const std::span stretch(begin, end);
    bool comesBack = false;
    bool isNews = false;
    std::vector<bool> replaces;
    for (const Listing* listing : stretch) {
      const auto earlier = standing.find(listing->Time);
      replaces.push_back(earlier != standing.end());
      comesBack = comesBack || replaces.back();
      isNews = isNews || !replaces.back() || earlier->second.first->File != listing->File;
    }
    if (comesBack && isNews) {
      standing.erase(standing.lower_bound(stretch.front()->Time), standing.upper_bound(stretch.back()->Time));
      // A later step of the abandoned run is gone too, if the restart has written over its file.
      for (const Listing* listing : stretch) {
        const std::vector<Float64>& times = timesOfFile[listing->File];
        const auto old =
            times.size() == 1 && times[0] > stretch.back()->Time ? standing.find(times[0]) : standing.end();
        if (old != standing.end() && old->second.first->File == listing->File) standing.erase(old);
      }
    }
    for (std::size_t i = 0; const Listing* listing : stretch) {
      standing[listing->Time] = {listing, replaces[i++]};
      timesOfFile[listing->File].push_back(listing->Time);
    }
  }
  return standing;
}

/// The tracks in the order in which they start.
std::vector<Track> SortIntoTracks(std::vector<Listing>& listings) {
  std::vector<Track> tracks;
  std::map<std::array<std::string_view, 3>, std::size_t> numbers;
  for (Listing& listing : listings) {
    const auto [number, isNew] =
        numbers.try_emplace({listing.Group, listing.Name, listing.Part}, tracks.size());
    (isNew ? tracks.emplace_back() : tracks[number->second]).push_back(&listing);
  }
  return tracks;
}

}  // namespace

Timeline ReadTimeline(const XmlElement& collection) {
  std::vector<Listing> listings;
  bool hasTime = false;
  for (const XmlElement& entry : collection.Children) {
    if (entry.Name != "DataSet") continue;
    const std::vector<Float64> time = entry.GetNumbers("timestep", 1);
    if (!time.empty() && !std::isfinite(time[0])) Fail("the timestep {} is not a finite number", time[0]);
    if (entry.Get("file").empty()) Fail("a <DataSet> has no file");
    hasTime = hasTime || !time.empty();
    listings.push_back({{entry.Get("file"), entry.Get("group"), entry.Get("name")},
                        entry.Get("part"),
                        time.empty() ? 0 : time[0],
                        listings.size()});
  }
  if (listings.empty()) Fail("the <Collection> lists no file");
  const std::vector<Track> listed = SortIntoTracks(listings);
  UnifySpellings(listings, listed);
  std::vector<Track> tracks;
  for (const Track& track : listed)
    std::ranges::move(SplitUnnumbered(track, hasTime), std::back_inserter(tracks));

  // For each block, the places at which its parts were written again and went on to other times.
  using Block = std::pair<std::string_view, std::string_view>;
  struct Restart {
    std::size_t Position = 0;
    Float64 Reach = 0;
  };
  std::map<Block, std::map<Float64, Restart>> restarts;
  std::vector<Standing> standings;
  for (const Track& track : tracks) {
    const Listing& last = *track.back();
    for (const auto& [time, entry] : standings.emplace_back(Replay(track))) {
      if (entry.second && time < last.Time)
        restarts[{last.Group, last.Name}].try_emplace(time, Restart{entry.first->Position, last.Time});
    }
  }

  std::map<Float64, std::vector<CollectionEntry>> steps;
  std::set<std::string_view> unused;
  for (const Listing& listing : listings) unused.insert(listing.File);
  for (std::size_t index = 0; index < tracks.size(); ++index) {
    const Listing& last = *tracks[index].back();
    const std::map<Float64, Restart>& ofBlock = restarts[{last.Group, last.Name}];
    for (const auto& [time, entry] : standings[index]) {
      auto restart = ofBlock.upper_bound(time);
      if (restart != ofBlock.begin() && (--restart)->second.Position > last.Position &&
          time <= restart->second.Reach)
        continue;
      steps[time].push_back(static_cast<const CollectionEntry&>(*entry.first));
      unused.erase(entry.first->File);
    }
  }
  Timeline timeline;
  timeline.HasReplacedFiles = !unused.empty();
  for (auto& [time, files] : steps) {
    if (hasTime) timeline.Times.push_back(time);
    timeline.Steps.push_back(std::move(files));
  }
  return timeline;
}

}  // namespace vizlet::converters::detail
