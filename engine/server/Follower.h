#pragma once

#include <map>

#include <vizlet/plugin/Registry.h>

#include "engine/link/Protocol.h"

namespace vizlet::engine {

/// Opens the pipeline's files, and follows those to which a running solver may add time steps. A new last
/// step is offered only once its files have stopped changing and it can be read.
class Follower {
public:
  /// `tell` gets what can be chosen of each file, before any of it is read.
  Follower(const plugin::Registry& registry, std::function<void(const Listing&)> tell);

  /// A `FileOpener`. A series that cannot be opened again, as while its list is being written, stays as it
  /// was.
  plugin::FileReader Open(const std::string& path, const plugin::Settings& options);
  /// Forgets the files that no node of `graph` reads.
  void KeepOnly(const pipeline::Graph& graph);
  /// Makes each file's next opening a first one.
  void ForgetReaders();

  /// Looks at the files' sizes and dates. True if `CatchUp` has work.
  bool Look();
  /// Opens what has changed. True if the runner should then open its files again.
  bool CatchUp();

private:
  using Key = std::pair<std::string, plugin::Settings>;
  struct Followed {
    /// A file, a pattern or a case's folder.
    std::string Watched;
    /// Unset if it could not be opened.
    std::optional<plugin::FileReader> Reader = {};
    /// Whether the runner has yet to get that.
    bool IsFresh = false;
    /// The stamp at the last look, and the one up to which `Reader` has all steps.
    UInt64 Seen = 0;
    UInt64 Taken = 0;
    bool IsAtRest = false;
    bool IsDue = false;
    /// A step that stays damaged is tried less and less often: after `Pause` looks, of which `Wait` are left.
    int Pause = 0;
    int Wait = 0;
  };

  plugin::FileReader OpenAnew(const Key& key) const;
  /// Replaces the reader if a new one has more to give, and tells whether it did.
  bool Renew(const Key& key, Followed& file) const;

  const plugin::Registry& registry_;
  std::function<void(const Listing&)> tell_;
  std::map<Key, Followed> files_;
};

}  // namespace vizlet::engine
