#include "converters/text/Scanner.h"

#include <algorithm>

namespace vizlet::converters::detail {
namespace {

/// Text that starts and ends between words, for one thread to read.
struct TextStretch {
  std::string_view Text;
  Id Words = 0;
  /// Where reading stopped: after the last number wanted, or at a word that is not one.
  const char* Stop = nullptr;
  bool Failed = false;
};

Id CountWordsIn(std::string_view text) {
  UInt32 words = text.empty() || IsBlank(text[0]) ? 0 : 1;
  for (std::size_t i = 1; i < text.size(); ++i) words += IsBlank(text[i - 1]) & !IsBlank(text[i]);
  return words;
}

/// Cuts about `bytes` from the start of `text` into stretches, and counts their words.
std::vector<TextStretch> CutStretches(std::string_view text, std::size_t bytes) {
  std::vector<TextStretch> stretches;
  for (std::size_t begin = 0, end = 0; end < std::min(bytes, text.size()); begin = end) {
    end = std::min({begin + InputFile::Window / 64, bytes, text.size()});
    while (end < text.size() && !IsBlank(text[end])) ++end;
    stretches.push_back({text.substr(begin, end - begin)});
  }
  cont::ForEachTask(std::ssize(stretches),
                    [&](Id i) { stretches[AsSize(i)].Words = CountWordsIn(stretches[AsSize(i)].Text); });
  return stretches;
}

template <Arithmetic T>
void ParseStretch(TextStretch& stretch, T* to) {
  const char* at = stretch.Text.data();
  const char* const end = at + stretch.Text.size();
  for (Id i = 0, count = stretch.Words; i < count; ++i) {
    while (IsBlank(*at)) ++at;
    std::conditional_t<std::same_as<T, bool>, UInt8, T> value{};
    const auto [stop, error] = std::from_chars(at, end, value);
    if (error == std::errc() && (stop == end || IsBlank(*stop))) {
      to[i] = static_cast<T>(value);
      at = stop;
      continue;
    }
    const std::string_view word(at, std::find_if(at, end, IsBlank));
    stretch.Failed = !ParseAnySpelling(word, cont::ScalarTypeOf<T>(), to + i);
    if (stretch.Failed) break;
    at += word.size();
  }
  stretch.Stop = at;
}

}  // namespace

bool Scanner::AtEnd() {
  while (!rest_.empty() && IsBlank(rest_[0])) rest_.remove_prefix(1);
  return rest_.empty();
}

std::string_view Scanner::Word() {
  AtEnd();
  return WordOnLine();
}

std::string_view Scanner::WordOnLine() {
  while (rest_.starts_with(' ') || rest_.starts_with('\t')) rest_.remove_prefix(1);
  last_ = rest_.data();
  const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, IsBlank));
  rest_.remove_prefix(word.size());
  return word;
}

bool Scanner::Accept(std::string_view keyword) {
  Scanner ahead = *this;
  if (ahead.AtEnd() || !SameWord(ahead.rest_.substr(0, keyword.size()), keyword)) return false;
  if (ahead.Word().size() != keyword.size()) return false;
  *this = ahead;
  return true;
}

std::string_view Scanner::Line() {
  const std::string_view line(rest_.begin(),
                              std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; }));
  rest_.remove_prefix(line.size());
  if (rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (rest_.starts_with('\n')) rest_.remove_prefix(1);
  return line;
}

std::string_view Scanner::Take(Id bytes) {
  if (AsSize(bytes) > rest_.size())
    Fail("the file is cut short: {} more bytes are needed, but {} are left", bytes, rest_.size());
  const std::string_view taken = rest_.substr(0, AsSize(bytes));
  rest_.remove_prefix(taken.size());
  return taken;
}

Id Scanner::Count(Id most) {
  const Id count = Number<Id>();
  if (count < 0) FailHere(fmt::format("the count {} is negative", count));
  if (count > most) FailHere(fmt::format("the count {} is over the limit of {}", count, most));
  return count;
}

void Scanner::CheckRoom(Id count, Id bits) const {
  if (count > std::ssize(rest_) * 8 / bits) {
    Fail("{} values cannot fit in the {} bytes that are left; the file is cut short or the count is wrong",
         count, rest_.size());
  }
}

Id Scanner::CountWords() const {
  Id words = 0;
  for (std::string_view text = rest_; !text.empty();) {
    const char* const begin = text.data();
    for (const TextStretch& stretch : CutStretches(text, InputFile::Window)) {
      words += stretch.Words;
      text.remove_prefix(stretch.Text.size());
    }
    file_->Release({begin, text.data()});
  }
  return words;
}

void Scanner::ReadText(char* to, ScalarType type, Id count) {
  for (Id done = 0; done < count;) {
    if (AtEnd()) Fail("the file is cut short: it ends after {} of {} values", done, count);
    std::vector<TextStretch> stretches =
        CutStretches(rest_, std::min(InputFile::Window, AsSize(count - done) * 16));
    std::vector<Id> firsts;
    for (TextStretch& stretch : stretches) {
      if (done == count) break;
      stretch.Words = std::min(stretch.Words, count - done);
      firsts.push_back(done);
      done += stretch.Words;
    }
    stretches.resize(firsts.size());
    cont::ForEachTask(std::ssize(stretches), [&](Id i) {
      cont::CallWithScalarType(type, [&]<typename T>(T) {
        ParseStretch(stretches[AsSize(i)], reinterpret_cast<T*>(to) + firsts[AsSize(i)]);
      });
    });
    const auto failed = std::ranges::find_if(stretches, &TextStretch::Failed);
    file_->Release(Take((failed != stretches.end() ? *failed : stretches.back()).Stop - rest_.data()));
    if (failed != stretches.end()) {
      const Id read =
          firsts[AsSize(failed - stretches.begin())] + CountWordsIn({failed->Text.data(), failed->Stop});
      const std::string cause = ExplainBadNumber(Word(), type);
      FailHere(fmt::format("{} (value {} of {})", cause, read + 1, count));
    }
  }
}

void Scanner::ReadBinary(Stored stored, char* to, ScalarType type, Id count) {
  const auto fromSize = static_cast<Id>(GetSize(stored.Type));
  const auto toSize = static_cast<Id>(GetSize(type));
  const Id step = Id{InputFile::Window} / fromSize;
  for (Id first = 0; first < count; first += step) {
    const std::string_view bytes = Take(std::min(step, count - first) * fromSize);
    cont::ForEachRange(std::ssize(bytes) / fromSize, [&](Id begin, Id end) {
      CopyNumbers(bytes.data() + begin * fromSize, stored, to + (first + begin) * toSize, type, end - begin);
    });
    file_->Release(bytes);
  }
}

void Scanner::FailHere(const std::string& cause) const { Fail("line {}: {}", file_->GetLine(last_), cause); }

void Scanner::FailAtNumber(std::string_view word, ScalarType type) const {
  FailHere(word.empty() ? "the file is cut short where a number should follow"
                        : ExplainBadNumber(word, type));
}

}  // namespace vizlet::converters::detail
