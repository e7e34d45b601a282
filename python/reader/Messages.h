// HDF5, netCDF and VTK can crash on a damaged file, which must not end a user's interpreter. So the formats
// that use them are read by a child process, `lib/vizlet/reader`. This is what the two say to each other.
#pragma once

#include <sys/socket.h>
#include <unistd.h>

#include <vizlet/comm/SerializeData.h>
#include <vizlet/plugin/Format.h>

namespace vizlet::python {

enum class Task : UInt8 { Open, List, Read, Close };

/// Each order has all that it takes to open its file, so a new process can go on where one has died.
struct Order {
  Task Does = Task::Open;
  /// Names the open file.
  UInt64 File = 0;
  std::string Format;
  std::string Path;
  plugin::Settings Options;
  std::size_t Step = 0;
  plugin::DataRequest Request = {};

  void VisitMembers(auto& visit) {
    visit(Does, File, Format, Path, Options, Step, Request.Fields, Request.Blocks, Request.Extent);
  }
};

struct Answer {
  std::optional<std::string> Failure;
  bool IsUsage = false;
  std::vector<Float64> Times;
  bool CanList = false;
  plugin::FileContents Contents;
  cont::DataTree Tree;

  void VisitMembers(auto& visit) {
    visit(Failure, IsUsage, Times, CanList, Contents.Blocks, Contents.Fields, Tree);
  }
};

/// Sends a value after its size. False if the other end is closed.
template <comm::Serializable T>
bool Send(int socket, const T& value) {
  comm::Sizer sizer;
  sizer(value);
  const std::size_t size = sizer.GetSize();
  const auto sendAll = [socket](const void* bytes, std::size_t count) {
    for (const char* at = static_cast<const char*>(bytes); count > 0;) {
      const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, at, count, MSG_NOSIGNAL));
      if (sent <= 0) return false;
      at += sent;
      count -= static_cast<std::size_t>(sent);
    }
    return true;
  };
  const std::shared_ptr<void> bytes = comm::detail::AllocateMessage(size);
  comm::Writer(static_cast<std::byte*>(bytes.get()), size)(value);
  return sendAll(&size, sizeof size) && sendAll(bytes.get(), size);
}

/// The next value, or nothing if the other end is closed.
template <comm::Serializable T>
std::optional<T> Receive(int socket) {
  const auto receiveAll = [socket](void* bytes, std::size_t count) {
    for (char* at = static_cast<char*>(bytes); count > 0;) {
      const ssize_t received = TEMP_FAILURE_RETRY(recv(socket, at, count, 0));
      if (received <= 0) return false;
      at += received;
      count -= static_cast<std::size_t>(received);
    }
    return true;
  };
  std::size_t size = 0;
  if (!receiveAll(&size, sizeof size)) return {};
  const std::shared_ptr<void> bytes = comm::detail::AllocateMessage(size);
  if (!receiveAll(bytes.get(), size)) return {};
  return comm::Reader(static_cast<const std::byte*>(bytes.get()), size, bytes).Read<T>();
}

}  // namespace vizlet::python
