#include <vizlet/viskores/ArrayHandleRandom.h>

#include <random>

namespace vizlet::cont {

UInt32 detail::DrawSeed() { return std::random_device{}(); }

}  // namespace vizlet::cont
