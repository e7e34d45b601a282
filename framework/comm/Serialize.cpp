#include <vizlet/comm/Serialize.h>

#include <fmt/core.h>
#include <xxhash.h>

#include <vizlet/cont/device/Memory.h>
#include <vizlet/cont/device/Progress.h>
#include <vizlet/cont/device/Scheduler.h>

namespace vizlet::comm {
namespace {

struct Header {
  UInt64 Size;
  UInt64 Checksum;
};
static_assert(sizeof(Header) == detail::HeaderSize);

}  // namespace

UInt64 detail::GetChecksum(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

void detail::Seal(std::span<std::byte> message) {
  const Header header{message.size(), GetChecksum(message.subspan(HeaderSize))};
  std::memcpy(message.data(), &header, sizeof header);
}

std::shared_ptr<void> detail::AllocateMessage(std::size_t bytes) { return cont::AllocateBytes(bytes); }

void detail::CopyLarge(std::byte* to, const void* from, std::size_t bytes) {
  // Not a pass of the work, and not to be cancelled with a message half written.
  const cont::ScopedMonitor unwatched(nullptr);
  constexpr std::size_t part = LargeCopyBytes / 4;
  cont::ForEachTask(static_cast<Id>((bytes + part - 1) / part), [&](Id task) {
    const std::size_t at = static_cast<std::size_t>(task) * part;
    std::memcpy(to + at, static_cast<const std::byte*>(from) + at, std::min(part, bytes - at));
  });
}

void detail::ThrowBeyondBound() {
  throw cont::ErrorBadValue(
      "cannot serialize: the values need more bytes than their bound; the buffer must have "
      "GetSerializedSize bytes, and a generator must give the same values in both passes");
}

void detail::ThrowBadMessage(const char* found) {
  throw ErrorBadMessage(std::string("cannot read a message: ") + found);
}

void detail::ThrowWrongLength(std::size_t given, std::size_t length) {
  throw cont::ErrorBadValue(fmt::format("cannot serialize a view of length {}: its generator gave {} values",
                                        length, given > length ? "more" : std::to_string(given)));
}

void detail::ThrowBadLength(Id length) {
  throw cont::ErrorBadValue(fmt::format("cannot make a view of {} values", length));
}

void detail::CheckBools(const std::byte* bytes, std::size_t count) {
  std::byte all{};
  for (std::size_t i = 0; i < count; ++i) all |= bytes[i];
  if (all > std::byte{1}) ThrowBadMessage("a flag is neither true nor false");
}

Message::Message(std::span<const std::byte> bytes, std::shared_ptr<const void> owner)
    : bytes_(bytes), owner_(std::move(owner)) {
  if (bytes.empty() || (owner_ && reinterpret_cast<std::uintptr_t>(bytes.data()) % MessageAlignment == 0))
    return;
  const std::shared_ptr<void> copy = cont::AllocateBytes(bytes.size());
  std::memcpy(copy.get(), bytes.data(), bytes.size());
  bytes_ = {static_cast<const std::byte*>(copy.get()), bytes.size()};
  owner_ = copy;
}

Reader Message::Open() const {
  Header header{};
  if (bytes_.size() < sizeof header) detail::ThrowBadMessage("it ends inside its header");
  std::memcpy(&header, bytes_.data(), sizeof header);
  if (header.Size != bytes_.size()) {
    detail::ThrowBadMessage(
        fmt::format("it has {} bytes, but its header says {}", bytes_.size(), header.Size).c_str());
  }
  const std::span<const std::byte> values = bytes_.subspan(sizeof header);
  if (header.Checksum != detail::GetChecksum(values)) detail::ThrowBadMessage("its checksum is wrong");
  return {values.data(), values.size(), owner_};
}

}  // namespace vizlet::comm
