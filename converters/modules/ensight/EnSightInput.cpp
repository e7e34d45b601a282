#include "converters/modules/ensight/EnSightInput.h"

#include <algorithm>

#include <vizlet/core/Text.h>

#include "converters/modules/common/CutNumber.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

/// The length of a binary file's lines.
constexpr std::size_t LineBytes = 80;

Int32 DecodeInteger(const char* bytes, std::endian order) {
  Int32 value = 0;
  CopyNumbers(bytes, {ScalarType::Int32, order}, reinterpret_cast<char*>(&value), ScalarType::Int32, 1);
  return value;
}

/// The order in which a positive number is the smaller.
std::endian GuessOrder(const char* bytes) {
  const auto as = [&](std::endian order) { return static_cast<UInt32>(DecodeInteger(bytes, order)); };
  return as(std::endian::big) < as(std::endian::little) ? std::endian::big : std::endian::little;
}

}  // namespace

EnSightInput::EnSightInput(const std::string& path, const std::optional<EnSightEncoding>& encoding)
    : file_(path), rest_(file_.GetBytes()), encoding_(encoding.value_or(EnSightEncoding())) {
  if (!encoding) {
    const std::string head = Lowered(rest_.substr(0, 24));
    if (head.starts_with("c binary")) encoding_.Kind = EnSightEncoding::C;
    if (head.find("fortran binary") == 4) encoding_ = {EnSightEncoding::Fortran, GuessOrder(rest_.data())};
  }
  if (encoding_.Kind == EnSightEncoding::Fortran) JoinRecords();
  if (IsText()) CheckLastNumber(rest_ = file_.GetText());
  if (!IsText() && !encoding) Description();
}

/// Writers differ in how they divide an array into records.
void EnSightInput::JoinRecords() {
  records_ = std::make_shared<std::string>();
  records_->reserve(rest_.size());
  while (!rest_.empty()) {
    const Id size = rest_.size() >= 8 ? DecodeInteger(rest_.data(), *encoding_.Order) : -1;
    if (size < 0 || size > std::ssize(rest_) - 8 || rest_.substr(AsSize(size) + 4, 4) != rest_.substr(0, 4)) {
      Fail("the Fortran record at byte {} does not end as it starts; the file is cut short or damaged",
           rest_.data() - file_.GetBytes().data());
    }
    records_->append(rest_.substr(4, AsSize(size)));
    rest_.remove_prefix(AsSize(size) + 8);
  }
  rest_ = *records_;
}

EnSightInput EnSightInput::GetStep(Id step) {
  EnSightInput part = *this;
  while (std::ssize(*steps_) <= step) {
    if (!steps_->empty()) part.rest_ = {steps_->back().end(), rest_.end()};
    part.rest_.remove_prefix(std::min(part.rest_.find("BEGIN TIME STEP"), part.rest_.size()));
    const std::size_t end = part.rest_.find("END TIME STEP");
    if (end == std::string_view::npos)
      Fail("the file is cut short: it ends after {} time steps", steps_->size());
    steps_->push_back(part.rest_.substr(0, end));
  }
  part.rest_ = (*steps_)[AsSize(step)];
  part.Description();
  return part;
}

EnSightInput EnSightInput::GetOnlyStep() {
  EnSightInput part = GetStep(0);
  if (std::string_view(part.rest_.end(), rest_.end()).find("BEGIN TIME STEP") != std::string_view::npos)
    Fail("it has several time steps, but the case file gives it no file set");
  return part;
}

bool EnSightInput::AtEnd() {
  while (IsText() && !rest_.empty() && IsBlank(rest_[0])) rest_.remove_prefix(1);
  return rest_.empty();
}

std::string EnSightInput::Description() {
  if (rest_.size() < (IsText() ? 1 : LineBytes)) Fail("the file is cut short where a line should follow");
  const std::string_view line = rest_.substr(0, IsText() ? rest_.find_first_of("\r\n") : LineBytes);
  rest_.remove_prefix(line.size());
  if (IsText() && rest_.starts_with('\r')) rest_.remove_prefix(1);
  if (IsText() && rest_.starts_with('\n')) rest_.remove_prefix(1);
  return std::string(TrimBlanks(line.substr(0, line.find_first_of(std::string_view("\0\n", 2)))));
}

std::string EnSightInput::Keyword() {
  if (AtEnd()) return {};
  std::string line = Lowered(Description());
  std::ranges::replace(line, '\t', ' ');
  line.erase(std::unique(line.begin(), line.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
             line.end());
  if (line.empty()) FailHere("an empty line stands where a keyword should be");
  return line;
}

bool EnSightInput::Accept(std::string_view word) {
  const std::string_view before = rest_;
  const std::string line = Keyword();
  if (line.substr(0, line.find(' ')) == word) return true;
  rest_ = before;
  return false;
}

Id EnSightInput::PartNumber() {
  CheckRoom(1);
  if (!IsText() && !encoding_.Order) encoding_.Order = GuessOrder(rest_.data());
  const Id number = Count();
  if (IsText()) Description();
  return number;
}

Id EnSightInput::Count() {
  const Id count = Integers(1)[0];
  if (count < 0) FailHere(fmt::format("the count {} is negative", count));
  return count;
}

void EnSightInput::CheckRoom(Id count) const {
  if (count > std::ssize(rest_) / (IsText() ? 1 : 4)) {
    FailHere(fmt::format(
        "{} values cannot fit in the {} bytes that are left; the file is cut short or the count is wrong",
        count, rest_.size()));
  }
}

template <Arithmetic T>
void EnSightInput::ReadNumbers(T* to, Id count) {
  const char* const start = rest_.data();
  if (!IsText() && count > 0) {
    constexpr ScalarType type = cont::ScalarTypeOf<T>();
    CopyNumbers(start, {type, encoding_.Order.value_or(std::endian::native)}, reinterpret_cast<char*>(to),
                type, count);
    rest_.remove_prefix(AsSize(count) * sizeof(T));
  }
  for (Id i = 0; IsText() && i < count; ++i) {
    if (AtEnd()) Fail("the file is cut short: it ends after {} of {} values", i, count);
    const auto [stop, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), to[i]);
    std::string_view word(rest_.data(), stop);
    // Columns of fixed width leave no blank before a minus.
    const bool isWhole = word.size() == rest_.size() || IsBlank(*stop) ||
                         (*stop == '-' && (std::integral<T> || word.find_first_of("eE") != word.npos));
    if (error != std::errc() || !isWhole) {
      word = {rest_.begin(), std::ranges::find_if(rest_, IsBlank)};
      if (!ParseNumber(word, to[i])) FailHere(ExplainBadNumber(word, cont::ScalarTypeOf<T>()));
    }
    rest_.remove_prefix(word.size());
  }
  if (!records_ && AsSize(rest_.data() - start) > InputFile::Window / 4) file_.Release({start, rest_.data()});
}

std::vector<Int32> EnSightInput::Integers(Id count) {
  CheckRoom(count);
  std::vector<Int32> values(AsSize(count));
  ReadNumbers(values.data(), count);
  return values;
}

NewArray EnSightInput::Reals(Id count) {
  CheckRoom(count);
  NewArray values(IsText() ? ScalarType::Float64 : ScalarType::Float32, count);
  IsText() ? ReadNumbers(values.As<Float64>(), count) : ReadNumbers(values.As<Float32>(), count);
  return values;
}

void EnSightInput::FailHere(const std::string& cause) const {
  if (IsText()) Fail("near line {}: {}", file_.GetLine(rest_.data()), cause);
  Fail("{}", cause);
}

}  // namespace vizlet::converters::detail
