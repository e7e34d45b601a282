#include "converters/text/Base64.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

constexpr std::string_view Base64Letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Each letter's six bits. Any other character has all bits set.
constexpr std::array<UInt32, 256> Base64Values = [] {
  std::array<UInt32, 256> values{};
  values.fill(~UInt32{0});
  for (UInt32 value = 0; const char letter : Base64Letters) values[static_cast<UInt8>(letter)] = value++;
  return values;
}();

/// Makes three bytes of four letters. The result is 0 unless one of them is no letter.
UInt32 DecodeGroup(const char* letters, char* to) {
  const auto value = [letters](int index) { return Base64Values[static_cast<UInt8>(letters[index])]; };
  const UInt32 bits = value(0) << 18 | value(1) << 12 | value(2) << 6 | value(3);
  for (int byte = 0; byte < 3; ++byte) to[byte] = static_cast<char>(bits >> (16 - 8 * byte));
  return bits >> 24;
}

/// Decodes on all threads, and says whether the text had nothing but letters.
bool DecodePlainGroups(const char* letters, std::size_t groups, char* to) {
  std::atomic<bool> arePlain = true;
  cont::ForEachRange(static_cast<Id>(groups), [&arePlain, letters, to](Id begin, Id end) {
    if (!arePlain) return;
    UInt32 strays = 0;
    for (Id group = begin; group < end; ++group) strays |= DecodeGroup(letters + 4 * group, to + 3 * group);
    if (strays != 0) arePlain = false;
  });
  return arePlain;
}

}  // namespace

std::string EncodeBase64(std::string_view bytes) {
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    UInt32 bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= UInt32{static_cast<UInt8>(group[i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? Base64Letters[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string_view DecodeBase64(std::string_view text, std::size_t count, std::string& bytes) {
  std::size_t made = bytes.size();
  if (made >= count) return text;
  bytes.resize(count + 2);
  text = {std::ranges::find_if_not(text, IsBlank), text.end()};
  if (const std::size_t groups = std::min((count - made) / 3, text.size() / 4);
      DecodePlainGroups(text.data(), groups, bytes.data() + made)) {
    made += 3 * groups;
    text.remove_prefix(4 * groups);
  }
  while (made < count) {
    char letters[4];
    for (char& letter : letters) {
      while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
      if (text.empty()) Fail("its base64 text ends early");
      letter = text.front();
      text.remove_prefix(1);
    }
    std::size_t size = 3;
    while (size > 1 && letters[size] == '=') letters[size--] = 'A';
    if (DecodeGroup(letters, bytes.data() + made) != 0) Fail("its base64 text is damaged or ends early");
    made += size;
  }
  bytes.resize(made);
  return text;
}

}  // namespace vizlet::converters::detail
