#pragma once

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail::xdmf {

/// Walks through an expression, past any blanks.
class Cursor {
public:
  /// `noun` is what the text is called when it is refused.
  Cursor(std::string_view text, const char* noun) : whole_(text), rest_(TrimBlanks(text)), noun_(noun) {}

  bool IsAtEnd() const { return rest_.empty(); }
  std::string_view GetRest() const { return rest_; }

  std::string_view Take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = TrimBlanks(rest_.substr(taken.size()));
    return taken;
  }
  /// Passes `token` if it comes next.
  bool Accept(std::string_view token) { return rest_.starts_with(token) && !Take(token.size()).empty(); }
  void Expect(std::string_view token) {
    if (!Accept(token)) Refuse();
  }
  /// Letters, digits and underscores; none if something else comes next.
  std::string_view TakeWord() {
    return Take(rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
  }

  [[noreturn]] void Refuse() const {
    Fail("the {} {} is not understood at {}", noun_, Quoted(whole_), Quoted(rest_));
  }

private:
  std::string_view whole_;
  std::string_view rest_;
  const char* noun_;
};

}  // namespace vizlet::converters::detail::xdmf
