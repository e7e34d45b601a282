#include <vizlet/plugin/TextReader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <vizlet/cont/device/Progress.h>
#include <vizlet/core/Text.h>

namespace vizlet::plugin {

/// What a byte is to a `TextReader`.
enum class TextSign : UInt8 { Word, Space, LineEnd, Comment };

namespace {

template <typename T>
bool ParseWholeWord(std::string_view word, T& value) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size();
}

bool ParseTextNumber(std::string_view word, Float64& value) {
  if (ParseWholeWord(word, value)) return true;
  std::string plain = Lowered(word);
  std::ranges::replace(plain, 'd', 'e');
  // The wider type holds what is too small for a double, which then becomes 0.
  long double wide = 0;
  if (!ParseWholeWord(plain, wide) || std::abs(wide) > std::numeric_limits<Float64>::max()) return false;
  value = static_cast<Float64>(wide);
  return true;
}

}  // namespace

struct TextReader::File {
  std::string Text;
  /// After any byte order mark.
  std::size_t Start = 0;
  std::array<TextSign, 256> Signs{};

  /// The file ends as a line does.
  TextSign At(std::size_t at) const {
    return at < Text.size() ? Signs[static_cast<UInt8>(Text[at])] : TextSign::LineEnd;
  }
  std::size_t FindLineEnd(std::size_t at) const {
    while (At(at) != TextSign::LineEnd) ++at;
    return at;
  }
};

TextReader::TextReader(const std::string& path, const TextSyntax& syntax) {
  const auto file = std::make_shared<File>();
  file_ = file;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw cont::ErrorFile(error.message());
  file->Text.resize(size);
  if (!std::ifstream(path, std::ios::binary).read(file->Text.data(), std::ssize(file->Text)))
    throw cont::ErrorFile(std::strerror(errno));
  if (file->Text.starts_with("\xff\xfe") || file->Text.starts_with("\xfe\xff"))
    throw cont::ErrorFile("it is text in UTF-16; save it as UTF-8");
  if (file->Text.starts_with("\xef\xbb\xbf")) at_ = file->Start = 3;
  const auto mark = [&](std::string_view letters, TextSign sign) {
    for (const char letter : letters) file->Signs[static_cast<UInt8>(letter)] = sign;
  };
  mark(" \t\f\v" + syntax.Separators, TextSign::Space);
  mark(syntax.Comments, TextSign::Comment);
  mark("\r\n", TextSign::LineEnd);
}

/// Where the next word starts, or else where the file or the line ends.
std::size_t TextReader::FindWord(bool staysOnLine) const {
  for (std::size_t at = at_;; ++at) {
    if (file_->At(at) == TextSign::Comment) at = file_->FindLineEnd(at);
    const TextSign sign = file_->At(at);
    if (sign == TextSign::Word || at >= file_->Text.size() || (sign == TextSign::LineEnd && staysOnLine))
      return at;
  }
}

/// Empty where there is none.
std::string_view TextReader::TakeWord(bool staysOnLine) {
  const std::size_t start = FindWord(staysOnLine);
  if (file_->At(start) != TextSign::Word) return {};
  for (at_ = start; file_->At(at_) == TextSign::Word;) ++at_;
  return std::string_view(file_->Text).substr(start, at_ - start);
}

void TextReader::Fail(const std::string& cause) const {
  const std::string& text = file_->Text;
  Id line = 1;
  for (std::size_t at = 0; at < at_; ++at)
    line += text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n') ? 1 : 0;
  throw cont::ErrorFile(fmt::format("line {}: {}", line, cause));
}

void TextReader::Refuse(std::string_view wanted, std::string_view found) const {
  if (found.empty()) Fail(fmt::format("{} is needed, but the {} ends", wanted, IsAtEnd() ? "file" : "line"));
  std::string shown(found.substr(0, 40));
  std::ranges::replace_if(
      shown, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  Fail(fmt::format(R"({} is needed, but there is "{}")", wanted, shown));
}

bool TextReader::IsAtEnd() const { return FindWord(false) >= file_->Text.size(); }

bool TextReader::Accept(std::string_view word) {
  const std::size_t before = at_;
  if (Lowered(TakeWord()) == Lowered(word)) return true;
  at_ = before;
  return false;
}

void TextReader::Expect(std::string_view word) {
  if (!Accept(word)) Refuse(fmt::format(R"(the word "{}")", word), TakeWord());
}

std::string TextReader::ReadWord(std::string_view what) {
  const std::string_view word = TakeWord();
  if (word.empty()) Refuse(what, word);
  return std::string(word);
}

Float64 TextReader::ReadNumber(std::string_view what) {
  const std::string_view word = TakeWord();
  Float64 number = 0;
  if (!ParseTextNumber(word, number)) Refuse(fmt::format("a number for {}", what), word);
  return number;
}

Int64 TextReader::ReadInteger(std::string_view what) {
  const std::string_view word = TakeWord();
  Int64 number = 0;
  if (!ParseWholeWord(word, number)) Refuse(fmt::format("a whole number for {}", what), word);
  return number;
}

Id TextReader::ReadCount(std::string_view what) {
  const Int64 count = ReadInteger(what);
  if (count < 0) Fail(fmt::format("{} is {}, but cannot be negative", what, count));
  if (static_cast<std::size_t>(count) > file_->Text.size() - at_)
    Fail(fmt::format("{} is {}, but the file ends {} bytes later", what, count, file_->Text.size() - at_));
  return count;
}

cont::ArrayHandle<Float64> TextReader::ReadNumbers(Id count, std::string_view what) {
  std::vector<Float64> numbers;
  for (Id index = 0; index < count; ++index) {
    if (index % 65536 == 0) cont::ReportProgress(index, count);
    numbers.push_back(ReadNumber(what));
  }
  return cont::make_ArrayHandleMove(std::move(numbers));
}

std::string TextReader::ReadLine() {
  const std::string& text = file_->Text;
  std::size_t start = at_;
  std::size_t end = file_->FindLineEnd(start);
  at_ = std::min(end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1), text.size());
  while (start < end && file_->At(start) == TextSign::Space) ++start;
  while (start < end && file_->At(end - 1) == TextSign::Space) --end;
  return text.substr(start, end - start);
}

/// Goes to the first word of a row, counted from 0.
void TextReader::StartRow(Id row, Id rows) {
  if (row % 65536 == 0) cont::ReportProgress(row, rows);
  const bool isInLine = at_ > file_->Start && file_->At(at_ - 1) == TextSign::Word;
  if (const std::string_view rest = isInLine ? TakeWord(true) : ""; !rest.empty())
    Refuse("the end of the line", rest);
  if (IsAtEnd()) Fail(fmt::format("the file ends after {} of {} rows", row, rows));
  at_ = FindWord(false);
}

cont::DataSet TextReader::ReadTable(Id rows, const std::vector<TextColumn>& columns) {
  // They grow with what is found, so that a wrong count takes no memory.
  std::vector<std::vector<Float64>> values(columns.size());
  for (Id row = 0; row < rows; ++row) {
    StartRow(row, rows);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      for (IdComponent component = 0; component < columns[column].Components; ++component) {
        const std::string_view word = TakeWord(true);
        if (!ParseTextNumber(word, values[column].emplace_back()))
          Refuse(fmt::format("a number for {} in row {} of {}", columns[column].Name, row + 1, rows), word);
      }
    }
    if (const std::string_view rest = TakeWord(true); !rest.empty()) Refuse("the end of the row", rest);
  }
  cont::DataSet table;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    table.AddField(columns[column].Name, cont::Field::Association::WholeDataSet,
                   {cont::ScalarType::Float64, columns[column].Components,
                    cont::make_ArrayHandleMove(std::move(values[column])).GetStorage().GetBuffer()});
  }
  return table;
}

void TextReader::SkipRows(Id rows) {
  for (Id row = 0; row < rows; ++row) {
    StartRow(row, rows);
    at_ = file_->FindLineEnd(at_);
  }
}

}  // namespace vizlet::plugin
