#include <vizlet/cont/device/Error.h>

#include <fmt/core.h>

namespace vizlet::cont {

Error::Error(std::string message) : message_(std::move(message)) {}
Error::~Error() = default;

const char* Error::what() const noexcept { return message_.c_str(); }

void Error::AddContext(const std::string& context) { message_ = context + ": " + message_; }

ErrorArgumentSize::ErrorArgumentSize(Id found, Id expected, const char* counted)
    : ErrorBadValue(fmt::format("the array has {} values, but there are {} {}", found, expected, counted)) {}

}  // namespace vizlet::cont
