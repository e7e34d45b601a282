// How a program becomes one of the ranks that `mpirun` has started.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <vizlet/core/Types.h>

namespace vizlet::comm {

/// Joins the other ranks if a launcher has started several, and otherwise does nothing: MPI is not even
/// loaded. Call it once, from the thread that will use collectives. Throws `ErrorUsage` under a launcher that
/// cannot be joined, and `ErrorPlugin` in a build without MPI. With `VIZLET_ALONE=1`, no launcher is heeded.
VIZLET_EXPORT void JoinRanks();

/// Throws `ErrorUsage` if a launcher has started several copies of this process, which would race to write
/// the same files. `what` reads like "vizlet convert".
VIZLET_EXPORT void RefuseSeveralRanks(const std::string& what);

/// How to do without the other ranks, as the end of a message.
inline constexpr const char* AdviceToRunAlone = "set VIZLET_ALONE=1 if each process has a job of its own";

/// Why a rank gave up, and the exit status that goes with it.
struct Failure {
  std::string Cause;
  int Status = 1;
  /// In the one that is told: "rank 3 on node17", unless that is the first rank, or it failed alike.
  std::string Place = {};

  void VisitMembers(auto& visit) { visit(Cause, Status, Place); }
};

/// Ends this rank's part, after a failure or none, and gives the exit status of all. If any failed, one of
/// them calls `tell` with the cause. Ranks that are still busy some seconds after a failure are not waited
/// for; the launcher ends them once this process has ended.
VIZLET_EXPORT int LeaveRanks(const std::optional<Failure>& own,
                             const std::function<void(const Failure&)>& tell);

namespace detail {

/// This rank's part of its machine's cores: at least 1, and no more than it may run on.
VIZLET_EXPORT int CountCoresOfRank();

/// For a signal handler, in which it is safe: whether to print a message. An interrupt reaches all ranks from
/// the launcher, which says why. After a crash the higher ranks wait, so that if all crash, the first ends
/// them.
VIZLET_EXPORT bool WaitToTellOfSignal(int signal);

}  // namespace detail
}  // namespace vizlet::comm
