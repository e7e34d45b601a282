#pragma once

#include <memory>
#include <vector>

#include <vizlet/core/Types.h>

namespace vizlet::cont {

/// Keeps execution objects valid. Until it is destroyed or detached, the memory behind each object
/// that was prepared with it stays alive, even if the array is resized or destroyed, and another
/// thread that would write to such an array (or read one that is being written) waits.
class VIZLET_EXPORT Token {
public:
  Token();
  Token(Token&&) noexcept;
  Token& operator=(Token&&) noexcept;
  ~Token();

  /// Ends the life of every execution object that was prepared with this token.
  void DetachFromAll();

  /// Keeps `object` alive for as long as the arrays.
  void Keep(std::shared_ptr<const void> object);

private:
  std::vector<std::shared_ptr<const void>> kept_;
};

}  // namespace vizlet::cont
