#include <vizlet/cont/device/Token.h>

namespace vizlet::cont {

Token::Token() = default;
Token::Token(Token&&) noexcept = default;
Token& Token::operator=(Token&&) noexcept = default;
Token::~Token() = default;

void Token::DetachFromAll() { kept_.clear(); }

void Token::Keep(std::shared_ptr<const void> object) { kept_.push_back(std::move(object)); }

}  // namespace vizlet::cont
