#pragma once

#include <memory>
#include <mutex>

namespace vizlet::cont::detail {

/// A block of bytes in the host's memory, the GPU's or both. It moves when the other side asks for it, so
/// all the buffers that share it gain from one transfer.
class Mirror {
public:
  /// Uninitialised. Where work goes to the GPU, neither side is allocated before it is asked for.
  explicit Mirror(std::size_t bytes);
  Mirror(std::shared_ptr<void> host, std::size_t bytes);

  /// After a write, the other side is out of date.
  void* Get(bool onGpu, bool writes);
  /// Whether that side could be read without a transfer.
  bool IsOn(bool gpu);
  /// Copies a few bytes to the host, and moves no others.
  void CopyOut(std::size_t first, std::size_t bytes, void* to);
  /// Copies the leading bytes, on the side that needs no transfer; if either would do, on that of `onGpu`.
  void CopyTo(Mirror& other, std::size_t bytes, bool onGpu);
  void LeaveGpu();

private:
  struct Side {
    std::shared_ptr<void> Data;
    bool IsCurrent = false;
  };

  std::mutex mutex_;
  std::size_t bytes_;
  Side host_;
  Side gpu_;
};

}  // namespace vizlet::cont::detail
