#include <vizlet/comm/Launch.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::comm {
namespace {

/// For signal handlers; -1 on its own.
volatile std::sig_atomic_t joinedAs = -1;

long GetNumber(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::strtol(value, nullptr, 10) : 0;
}

/// A launcher that has started several processes.
struct Launcher {
  /// The variable that gave it away, and its value.
  std::string Sign;
  bool CanBeJoined;
};

std::optional<Launcher> FindLauncher() {
  if (GetNumber("VIZLET_ALONE") != 0) return {};
  const auto describe = [](const char* variable) {
    return fmt::format("{}={}", variable, GetNumber(variable));
  };
  // The first that is set decides: MPI's launchers pass on the variables of the scheduler that they run
  // under.
  for (const std::string_view size :
       {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE", "FLUX_JOB_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const char* const name = size.data();
    if (std::getenv(name) == nullptr) continue;
    if (GetNumber(name) <= 1) return {};
    // Slurm's srun starts an Open MPI job only through PMIx.
    const bool hasPmix = size.starts_with("SLURM") && std::getenv("PMIX_RANK") != nullptr;
    return Launcher{describe(name), size.starts_with("OMPI") || hasPmix};
  }
  // These launchers do not say how many there are, so the first process cannot know of the others.
  for (const char* rank : {"PMI_RANK", "PMI_ID", "PMIX_RANK", "PALS_RANKID", "ALPS_APP_PE"}) {
    if (GetNumber(rank) > 0) return Launcher{describe(rank), false};
  }
  return {};
}

[[noreturn]] void RefuseLauncher(const Launcher& launcher) {
  throw cont::ErrorUsage(
      fmt::format("this is one of several processes ({}), but Vizlet cannot join the others under this "
                  "launcher; use Open MPI's mpirun or srun --mpi=pmix, or {}",
                  launcher.Sign, AdviceToRunAlone));
}

}  // namespace

void JoinRanks() {
  const std::optional<Launcher> launcher = FindLauncher();
  if (!launcher) return;
  if (!launcher->CanBeJoined) RefuseLauncher(*launcher);
  joinedAs = static_cast<int>(GetNumber("PMIX_RANK"));
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&FindLauncher), &library);
  const std::filesystem::path path = std::filesystem::path(library.dli_fname).parent_path() / "vizlet/mpi.so";
  // Open MPI's own modules look for its symbols among the global ones.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* start = module != nullptr ? dlsym(module, "VizletStartMpi") : nullptr;
  if (start == nullptr) {
    // The first rank says it, and its end is that of the others.
    if (joinedAs > 0) sleep(10);
    throw cont::ErrorPlugin(std::string("cannot run on several ranks: ") + dlerror() +
                            "; run one process, or build Vizlet with VIZLET_WITH_MPI=ON");
  }
  detail::JoinJob(std::unique_ptr<detail::Transport>(reinterpret_cast<detail::Transport* (*)()>(start)()));
  joinedAs = detail::GetJob().GetRank();
  // An MPI library that does not understand the launcher makes each process a job of its own.
  if (detail::GetJob().GetNumberOfRanks() == 1) RefuseLauncher(*launcher);
}

void RefuseSeveralRanks(const std::string& what) {
  if (const std::optional<Launcher> launcher = FindLauncher()) {
    throw cont::ErrorUsage(fmt::format(
        "{} works in one process, but this is one of several ({}); start it without the launcher, "
        "or {}",
        what, launcher->Sign, AdviceToRunAlone));
  }
}

int LeaveRanks(const std::optional<Failure>& own, const std::function<void(const Failure&)>& tell) {
  return detail::GetJob().End(own, tell);
}

int detail::CountCoresOfRank() {
  const long neighbours = std::max(GetNumber("OMPI_COMM_WORLD_LOCAL_SIZE"), 1L);
  return static_cast<int>(
      std::clamp<long>(std::thread::hardware_concurrency() / neighbours, 1, cont::GetThreadCount()));
}

bool detail::WaitToTellOfSignal(int signal) {
  if (joinedAs < 0) return true;
  if (signal == SIGINT || signal == SIGTERM || signal == SIGHUP) return false;
  // mpirun takes two seconds to kill a job.
  sleep(3 * std::bit_width(static_cast<unsigned>(joinedAs)));
  return true;
}

}  // namespace vizlet::comm
