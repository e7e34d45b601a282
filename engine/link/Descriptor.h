#pragma once

#include <system_error>
#include <utility>

#include <unistd.h>

namespace vizlet::engine {

/// Gives back what a system call returned, or throws `std::system_error` for -1.
inline int CheckCall(int result, const char* doing) {
  if (result == -1) throw std::system_error(errno, std::generic_category(), doing);
  return result;
}

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  /// -1 if it has none.
  int Get() const { return number_; }

private:
  int number_;
};

}  // namespace vizlet::engine
