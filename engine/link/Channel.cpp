#include "engine/link/Channel.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <vizlet/cont/device/Memory.h>

namespace vizlet::engine {
namespace {

/// A larger message goes through shared memory, and the socket carries only its size and descriptor.
constexpr std::size_t MostInSocket = std::size_t{32} << 10;
/// Shared memory starts with a flag that the sender raises and the receiver lowers when it is done.
constexpr std::size_t FlagBytes = 64;
constexpr std::size_t MostIdleSegments = 3;

std::atomic_ref<int> InUseFlag(void* memory) { return std::atomic_ref<int>(*static_cast<int*>(memory)); }

std::byte* MapShared(int file, std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) CheckCall(-1, "cannot map shared memory");
  return static_cast<std::byte*>(memory);
}

/// The header of a datagram, with room for one descriptor.
struct Envelope {
  Envelope(void* bytes, std::size_t size) : Part{bytes, size} {
    Header.msg_iov = &Part;
    Header.msg_iovlen = 1;
  }
  void MakeRoomForDescriptor() {
    Header.msg_control = Control.data();
    Header.msg_controllen = Control.size();
  }

  iovec Part;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> Control{};
  msghdr Header{};
};

}  // namespace

class Channel::Segment {
public:
  explicit Segment(std::size_t capacity)
      : file_(CheckCall(memfd_create("vizlet", MFD_CLOEXEC), "cannot make shared memory")),
        capacity_(capacity) {
    CheckCall(ftruncate(file_.Get(), static_cast<off_t>(FlagBytes + capacity)), "cannot size shared memory");
    memory_ = MapShared(file_.Get(), FlagBytes + capacity);
  }
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;
  ~Segment() { munmap(memory_, FlagBytes + capacity_); }

  bool IsIdle() const { return InUseFlag(memory_) == 0; }
  bool Suits(std::size_t size) const { return size <= capacity_ && capacity_ / 8 <= size; }
  int GetFile() const { return file_.Get(); }

  void Fill(const std::function<void(std::byte*)>& write) {
    write(memory_ + FlagBytes);
    InUseFlag(memory_) = 1;
  }

private:
  Descriptor file_;
  std::size_t capacity_;
  std::byte* memory_ = nullptr;
};

std::pair<Descriptor, Descriptor> Channel::MakeSockets() {
  std::array<int, 2> ends{};
  CheckCall(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Channel::Channel(Descriptor socket) : socket_(std::move(socket)) {}

Channel::~Channel() = default;

Channel::Segment& Channel::TakeSegment(std::size_t size) {
  const auto suitable = std::ranges::find_if(
      segments_, [size](const auto& segment) { return segment->IsIdle() && segment->Suits(size); });
  if (suitable != segments_.end()) {
    std::rotate(segments_.begin(), suitable, suitable + 1);
  } else {
    // Pages that are never written cost nothing, and the next surface may be larger.
    segments_.insert(segments_.begin(), std::make_unique<Segment>(2 * size));
  }
  std::size_t idle = 0;
  std::erase_if(segments_,
                [&](const auto& segment) { return segment->IsIdle() && ++idle > MostIdleSegments; });
  return *segments_.front();
}

void Channel::Send(std::size_t size, const std::function<void(std::byte*)>& write) {
  const std::lock_guard lock(sending_);
  std::vector<std::byte> small;
  Envelope envelope(&size, sizeof size);
  if (size <= MostInSocket) {
    small.resize(size);
    write(small.data());
    envelope.Part = {small.data(), size};
  } else {
    Segment& segment = TakeSegment(size);
    segment.Fill(write);
    envelope.MakeRoomForDescriptor();
    cmsghdr* rights = CMSG_FIRSTHDR(&envelope.Header);
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    const int file = segment.GetFile();
    std::memcpy(CMSG_DATA(rights), &file, sizeof file);
  }
  if (TEMP_FAILURE_RETRY(sendmsg(socket_.Get(), &envelope.Header, MSG_NOSIGNAL)) == -1 && errno != EPIPE &&
      errno != ECONNRESET) {
    CheckCall(-1, "cannot send a message");
  }
}

std::shared_ptr<std::byte> Channel::MapReceived(const Descriptor& file) {
  struct stat status {};
  CheckCall(fstat(file.Get(), &status), "cannot examine shared memory");
  const auto known = std::ranges::find(received_, status.st_ino, &Mapping::File);
  if (known != received_.end()) {
    std::rotate(received_.begin(), known, known + 1);
  } else {
    const auto size = static_cast<std::size_t>(status.st_size);
    received_.insert(
        received_.begin(),
        {status.st_ino, {MapShared(file.Get(), size), [size](std::byte* start) { munmap(start, size); }}});
    received_.resize(std::min(received_.size(), MostIdleSegments));
  }
  return received_.front().Memory;
}

std::optional<Channel::Packet> Channel::Receive() {
  const std::shared_ptr<void> small = cont::AllocateBytes(MostInSocket);
  Envelope envelope(small.get(), MostInSocket);
  envelope.MakeRoomForDescriptor();
  ssize_t received = 0;
  // A reset says that the other end died with messages unread. Those that it sent are still to come.
  do {
    received = recvmsg(socket_.Get(), &envelope.Header, MSG_CMSG_CLOEXEC);
  } while (received == -1 && (errno == EINTR || errno == ECONNRESET));
  if (received <= 0) return {};
  const cmsghdr* rights = CMSG_FIRSTHDR(&envelope.Header);
  if (rights == nullptr)
    return Packet{{static_cast<const std::byte*>(small.get()), static_cast<std::size_t>(received)}, small};

  int number = -1;
  std::size_t size = 0;
  std::memcpy(&number, CMSG_DATA(rights), sizeof number);
  std::memcpy(&size, small.get(), sizeof size);
  const std::shared_ptr<std::byte> mapping = MapReceived(Descriptor(number));
  const std::shared_ptr<std::byte> memory(mapping.get(),
                                          [mapping](std::byte* start) { InUseFlag(start) = 0; });
  return Packet{{memory.get() + FlagBytes, size}, memory};
}

void Channel::Close() { shutdown(socket_.Get(), SHUT_RDWR); }

}  // namespace vizlet::engine
