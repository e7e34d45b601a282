// The only code that links MPI. It is a module of its own, so that a process without a launcher never loads
// it.
#include <algorithm>
#include <list>

#include <mpi.h>

#include <vizlet/comm/detail/Transport.h>

namespace vizlet::comm::detail {
namespace {

/// A letter is its size, tagged with its subject, and then its bytes in parts whose lengths fit in an `int`.
class MpiTransport final : public Transport {
public:
  MpiTransport() {
    int level = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
    MPI_Comm_dup(MPI_COMM_WORLD, &sizes_);
    MPI_Comm_dup(MPI_COMM_WORLD, &parts_);
  }

  int GetRank() const override { return rank_; }
  int GetNumberOfRanks() const override { return ranks_; }

  void Send(int to, Subject about, const Message& contents) override {
    Transfer& transfer =
        sending_.emplace_back(Transfer{{rank_, about, contents}, contents.GetBytes().size()});
    MPI_Isend(&transfer.Size, 1, MPI_UINT64_T, to, static_cast<int>(about), sizes_,
              &transfer.Requests.emplace_back());
    StartParts(MPI_Isend, contents.GetBytes().data(), to, transfer);
  }

  std::optional<Letter> Poll() override {
    std::erase_if(sending_, IsDone);
    while (StartReceiving()) continue;
    if (receiving_.empty() || !IsDone(receiving_.front())) return std::nullopt;
    Letter letter = std::move(receiving_.front().Carried);
    receiving_.pop_front();
    return letter;
  }

  bool IsBusy() const override { return !sending_.empty() || !receiving_.empty(); }

  void Start(const Collective& collective) override {
    // MPI reads the lists until it has finished.
    const auto& [does, memory, unit, size, starts, counts] = collective_ = collective;
    MPI_Type_contiguous(unit, MPI_BYTE, &unit_);
    MPI_Type_commit(&unit_);
    switch (does) {
      case Collective::Operation::Sum:
        MPI_Iallreduce(MPI_IN_PLACE, memory.get(), size, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD, &request_);
        break;
      case Collective::Operation::Broadcast:
        MPI_Ibcast(memory.get(), size, unit_, 0, MPI_COMM_WORLD, &request_);
        break;
      case Collective::Operation::Gather:
        MPI_Igatherv(rank_ == 0 ? MPI_IN_PLACE : memory.get(), size, unit_, memory.get(), counts.data(),
                     starts.data(), unit_, 0, MPI_COMM_WORLD, &request_);
        break;
      case Collective::Operation::AllGather:
        MPI_Iallgatherv(MPI_IN_PLACE, 0, unit_, memory.get(), counts.data(), starts.data(), unit_,
                        MPI_COMM_WORLD, &request_);
        break;
    }
  }

  bool PollCollective() override {
    int isOver = 0;
    MPI_Test(&request_, &isOver, MPI_STATUS_IGNORE);
    if (isOver == 0) return false;
    MPI_Type_free(&unit_);
    collective_ = {};
    return true;
  }

  void Close() override { MPI_Finalize(); }

  std::chrono::milliseconds GetPatience() const override { return std::chrono::seconds(3); }

private:
  struct Transfer {
    Letter Carried;
    UInt64 Size;
    std::vector<MPI_Request> Requests = {};
  };

  static bool IsDone(Transfer& transfer) {
    int isDone = 0;
    MPI_Testall(static_cast<int>(transfer.Requests.size()), transfer.Requests.data(), &isDone,
                MPI_STATUSES_IGNORE);
    return isDone != 0;
  }

  void StartParts(auto start, auto* bytes, int peer, Transfer& transfer) const {
    constexpr UInt64 most = UInt64{1} << 30;
    for (UInt64 first = 0; first < transfer.Size; first += most) {
      start(bytes + first, static_cast<int>(std::min(most, transfer.Size - first)), MPI_BYTE, peer, 0, parts_,
            &transfer.Requests.emplace_back());
    }
  }

  bool StartReceiving() {
    int hasCome = 0;
    MPI_Message announcement{};
    MPI_Status status{};
    MPI_Improbe(MPI_ANY_SOURCE, MPI_ANY_TAG, sizes_, &hasCome, &announcement, &status);
    if (hasCome == 0) return false;
    UInt64 size = 0;
    MPI_Mrecv(&size, 1, MPI_UINT64_T, &announcement, MPI_STATUS_IGNORE);
    const std::shared_ptr<void> memory = AllocateMessage(size);
    auto* const bytes = static_cast<std::byte*>(memory.get());
    const Letter letter{status.MPI_SOURCE, static_cast<Subject>(status.MPI_TAG),
                        Message({bytes, size}, memory)};
    StartParts(MPI_Irecv, bytes, letter.From, receiving_.emplace_back(Transfer{letter, size}));
    return true;
  }

  int rank_ = 0;
  int ranks_ = 1;
  MPI_Comm sizes_{};
  MPI_Comm parts_{};
  std::list<Transfer> sending_;
  std::list<Transfer> receiving_;
  Collective collective_{};
  MPI_Datatype unit_{};
  MPI_Request request_{};
};

}  // namespace
}  // namespace vizlet::comm::detail

extern "C" VIZLET_EXPORT vizlet::comm::detail::Transport* VizletStartMpi() {
  return new vizlet::comm::detail::MpiTransport;
}
