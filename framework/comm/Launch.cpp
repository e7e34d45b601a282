#include <vizlet/comm/Launch.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include <dlfcn.h>
#include <unistd.h>

#include <vizlet/comm/detail/Job.h>
#include <vizlet/cont/Scheduler.h>

namespace vizlet::comm {
namespace {

/// For signal handlers; -1 on its own.
volatile std::sig_atomic_t joinedAs = -1;

long GetNumber(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? std::strtol(value, nullptr, 10) : 0;
}

bool IsOneOfSeveral() {
  // Slurm's srun starts an MPI job only through PMIx.
  return GetNumber("OMPI_COMM_WORLD_SIZE") > 1 ||
         (std::getenv("PMIX_RANK") != nullptr && GetNumber("SLURM_STEP_NUM_TASKS") > 1 &&
          std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr);
}

}  // namespace

void JoinRanks() {
  if (!IsOneOfSeveral()) return;
  joinedAs = static_cast<int>(GetNumber("PMIX_RANK"));
  Dl_info library{};
  dladdr(reinterpret_cast<const void*>(&IsOneOfSeveral), &library);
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
