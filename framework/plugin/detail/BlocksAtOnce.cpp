// The first block is done in turn, and settles what the others share, such as a held scale. The small ones
// among the rest are then done ahead, each on one thread and with notes of its own. Work that fails there, or
// asks for anything that depends on the order of the blocks, is dropped and done again in turn.
#include <vizlet/plugin/detail/BlocksAtOnce.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include <vizlet/comm/Ranks.h>
#include <vizlet/comm/detail/Job.h>

namespace vizlet::plugin {
namespace {

/// A larger block keeps the threads busy by itself.
constexpr Id MostItemsOfSmallBlock = 1 << 15;
constexpr std::size_t LeastSmallBlocks = 4;

bool HasThreadsToSpare() {
  return !cont::UsesCuda() && comm::GetNumberOfRanks() == 1 && cont::GetThreadCount() > 1 &&
         cont::GetRuntimeDeviceTracker().Resolve(cont::DeviceAdapterTagAny{}) !=
             cont::DeviceAdapterTagSerial{};
}

}  // namespace

cont::DataSet detail::BlocksAtOnce::Get(std::size_t index, const cont::DataSet& block) {
  if (index > 0 && std::exchange(mayWorkAhead_, false) && HasThreadsToSpare()) WorkAhead();
  const Arguments arguments(run_);
  if (index >= made_.size()) return work_(block, arguments);
  const Made made = std::exchange(made_[index], {});
  for (const std::string& note : made.Notes) arguments.Note(note);
  return made.Result ? *made.Result : work_(block, arguments);
}

void detail::BlocksAtOnce::WorkAhead() {
  const std::vector<cont::DataSet> blocks = input_.GetLeaves();
  std::vector<std::size_t> small;
  for (std::size_t index = 1; index < blocks.size(); ++index) {
    if (std::max(blocks[index].GetNumberOfPoints(), blocks[index].GetNumberOfCells()) <=
        MostItemsOfSmallBlock)
      small.push_back(index);
  }
  if (small.size() < LeastSmallBlocks) return;
  made_.resize(blocks.size());
  std::mutex mutex;
  std::atomic<bool> isGivenUp = false;
  const cont::Chunks chunks(std::ssize(small));
  cont::ForEachTask(chunks.GetNumberOfChunks(), [&](Id chunk) {
    const cont::ScopedRuntimeDeviceTracker oneThread{cont::DeviceAdapterTagSerial{}};
    const comm::detail::ScopedJob alone;
    RunRecord record{.Plugins = run_.Record.Plugins, .Held = run_.Record.Held};
    FilterRun ahead{record, run_.Parameters, run_.Input, run_.Given, run_.Depth, run_.Values};
    ahead.InTurn = &run_;
    ahead.TurnMutex = &mutex;
    try {
      for (Id at = chunks.Begin(chunk); at < chunks.End(chunk) && !isGivenUp; ++at) {
        const std::size_t index = small[static_cast<std::size_t>(at)];
        made_[index].Result = work_(blocks[index], Arguments(ahead));
        made_[index].Notes = std::exchange(record.Notes, {});
      }
    } catch (...) {
      isGivenUp = true;
    }
  });
}

cont::DataTree Arguments::MapBlocks(const cont::DataTree& input, const detail::BlockWork& work) const {
  detail::BlocksAtOnce blocks(*run_, input, work, true);
  std::size_t next = 0;
  return input.MapLeaves([&](const cont::DataSet& block) { return blocks.Get(next++, block); });
}

}  // namespace vizlet::plugin
