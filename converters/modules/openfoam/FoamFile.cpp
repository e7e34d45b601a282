// A binary file is text too, but for the bytes between the parentheses of a list of numbers. A collated file
// holds each subdomain's file as such a list of bytes, and only the first of them is sure to have a header.
#include "converters/modules/openfoam/FoamFile.h"

#include <algorithm>
#include <cstring>

#include "converters/modules/common/Inflate.h"

namespace vizlet::converters::detail {
namespace {

constexpr bool IsFoamMark(char c) {
  return c == '(' || c == ')' || c == '{' || c == '}' || c == '[' || c == ']' || c == ';';
}

bool IsRegular(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// Takes a label of up to seven digits that a blank or a parenthesis ends, without a branch for
/// each digit. Labels are most of a mesh's text. Nine bytes must be left.
inline bool TakeShortLabel(const char*& at, Int32& label) {
  constexpr UInt64 eachByte = 0x0101010101010101;
  UInt64 word = 0;
  std::memcpy(&word, at, sizeof(word));
  word ^= '0' * eachByte;
  // A byte's top bit is set unless it is a digit, up to the first that is none.
  const int digits = std::countr_zero(((word + (0x80 - 10) * eachByte) | word) & 0x80 * eachByte) / 8;
  if (std::endian::native != std::endian::little || digits % 8 == 0) return false;
  if (const char next = at[digits]; !IsBlank(next) && next != '(' && next != ')') return false;
  // Neighbouring digits are joined in pairs, then in fours, then in eights.
  word <<= 64 - 8 * digits;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  label = static_cast<Int32>(word * 10000 + (word >> 32));
  at += digits;
  return true;
}

/// Takes `count` short labels that each follow at most one blank, and says how many it could take.
inline Id TakeShortLabels(const char*& from, const char* end, Int32* to, Id count) {
  const char* at = from;
  Id taken = 0;
  for (; taken < count && end - at > 10; ++taken) {
    if (IsBlank(*at)) ++at;
    if (!TakeShortLabel(at, to[taken])) break;
  }
  from = at;
  return taken;
}

}  // namespace

bool FoamPath::IsFile() const { return IsRegular(Locate()); }

std::string FoamPath::Locate() const {
  const std::string compressed = Path.string() + ".gz";
  return !IsRegular(Path) && IsRegular(compressed) ? compressed : Path.string();
}

std::optional<FoamType> FindFoamType(std::string_view name) {
  using enum ScalarType;
  constexpr FoamType types[] = {{Int32, 1, "label"},        {Float64, 1, "scalar"},
                                {Float64, 2, "vector2D"},   {Float64, 3, "vector"},
                                {Float64, 6, "symmTensor"}, {Float64, 1, "sphericalTensor"},
                                {Float64, 9, "tensor"}};
  const auto* const type =
      std::ranges::find_if(types, [&](const FoamType& known) { return SameWord(known.Name, name); });
  return type != std::end(types) ? std::optional(*type) : std::nullopt;
}

UnknownArrayHandle FoamList::Expand(Id count, std::string_view items) const {
  if (Count != count) Fail("it has {} values for {} {}", Count, count, items);
  if (Values.GetNumberOfValues() == count) return Values;
  const NewArray all(Values.GetComponentType(), count, Values.GetNumberOfComponents());
  const std::string_view one = GetBytes(Values);
  for (std::size_t i = 0; i < AsSize(count); ++i) std::ranges::copy(one, all.Bytes + i * one.size());
  return all.Array;
}

FoamFile::FoamFile(const FoamPath& path, std::size_t mostBytes) {
  if (const std::string stored = path.Locate(); stored != path.Path) {
    const InputFile compressed(stored);
    const bool isWhole = mostBytes == std::numeric_limits<std::size_t>::max();
    file_ = InputFile::OfBytes(isWhole ? Inflate(compressed.GetBytes()) : InflateStart(stored, mostBytes));
  } else {
    file_.emplace(stored);
  }
  whole_ = file_->GetText();
  const auto enter = [&](std::string_view part) {
    at_ = part.data();
    end_ = at_ + part.size();
    ReadHeader();
  };
  enter(whole_);
  if (class_ != "decomposedBlockData") return;
  blocks_ = GetRest();
  std::string_view first;
  std::optional<std::string_view> own;
  for (Id block = 0; block <= path.Block; ++block) {
    if (!(own = NextBlock())) Fail("the file is cut short: it ends after {} subdomains", block);
    if (block == 0) first = *own;
  }
  enter(first);
  enter(*own);
}

void FoamFile::ReadHeader() {
  if (Peek() != 'F') return;
  const char* const start = at_;
  const std::string_view name = Token();
  if (name != "FoamFile") {
    if (Peek() == 0) FailAt({}, "the header");
    at_ = start;
    return;
  }
  Expect('{');
  while (!Accept('}')) {
    const std::string_view key = Token();
    const std::string_view value = Token();
    // An entry may be a dictionary, as `meta` is.
    Id depth = 0;
    for (std::string_view token = value; depth > 0 || token != ";"; token = Token()) {
      if (token.empty()) FailAt(token, "the end of the header");
      if (token == "{") ++depth;
      if (token == "}" && --depth == 0) break;
    }
    if (key == "class") class_ = value;
    if (key == "format") isBinary_ = value == "binary";
    if (key == "arch") architecture_ = value;
  }
}

std::optional<std::string_view> FoamFile::NextBlock() {
  // A block may be an entry with a name and a type.
  while (Peek() != 0 && (*at_ < '0' || *at_ > '9')) Token();
  if (Peek() == 0) return {};
  const Id size = Count(1);
  if (size == 0 && Peek() != '(') return std::string_view(at_, at_);
  Expect('(');
  if (size >= end_ - at_) FailAt({}, "the end of a subdomain");
  const std::string_view block(std::exchange(at_, at_ + size), AsSize(size));
  Expect(')');
  return block;
}

Id FoamFile::CountBlocks() const {
  FoamFile file = *this;
  file.at_ = blocks_.data();
  file.end_ = file.at_ + blocks_.size();
  Id count = 0;
  while (file.NextBlock()) ++count;
  return std::max<Id>(count, 1);
}

void FoamFile::SkipTo(std::string_view close) {
  const std::size_t found = GetRest().find(close);
  if (found == std::string_view::npos) FailAt({}, Quoted(close));
  at_ += found + close.size();
}

void FoamFile::SkipComment() {
  if (at_[1] == '/') {
    at_ = std::find(at_, end_, '\n');
  } else {
    at_ += 2;
    SkipTo("*/");
  }
}

char FoamFile::Peek() {
  while (at_ != end_) {
    if (IsBlank(*at_)) {
      ++at_;
    } else if (*at_ == '/' && at_ + 1 != end_ && (at_[1] == '/' || at_[1] == '*')) {
      SkipComment();
    } else {
      return *at_;
    }
  }
  return 0;
}

std::string_view FoamFile::Token() {
  const char first = Peek();
  const char* const start = at_;
  if (first == 0) return {};
  if (IsFoamMark(first)) {
    ++at_;
  } else if (first == '"') {
    for (++at_; at_ != end_ && *at_ != '"'; ++at_) at_ += *at_ == '\\' && at_ + 1 != end_ ? 1 : 0;
    SkipTo("\"");
  } else if (GetRest().starts_with("#{")) {
    SkipTo("#}");
  } else if (GetRest().starts_with("${")) {
    ++at_;
    for (Id depth = 0; at_ != end_ && (depth > 0 || at_ == start + 1); ++at_)
      depth += *at_ == '{' ? 1 : *at_ == '}' ? -1 : 0;
  } else {
    // Parentheses can be part of a name, as in `grad(p)`.
    const bool isName = (first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z');
    for (Id depth = 0; at_ != end_ && !IsBlank(*at_) && *at_ != '"'; ++at_) {
      if (*at_ == '(' && isName && std::string_view(start, at_) != "uniform") {
        ++depth;
      } else if (*at_ == ')' && depth > 0) {
        --depth;
      } else if (IsFoamMark(*at_) || GetRest().starts_with("//") || GetRest().starts_with("/*")) {
        break;
      }
    }
  }
  return {start, at_};
}

bool FoamFile::Accept(char mark) {
  if (Peek() != mark) return false;
  ++at_;
  return true;
}

void FoamFile::Expect(char mark) {
  if (!Accept(mark)) FailAt(Token(), Quoted({&mark, 1}));
}

template <Arithmetic T>
T FoamFile::Number() {
  Peek();
  T value{};
  const auto [stop, error] = std::from_chars(at_, end_, value);
  if (error == std::errc() && stop != end_ && (IsBlank(*stop) || IsFoamMark(*stop))) {
    at_ = stop;
    return value;
  }
  const std::string_view word = Token();
  if (!ParseNumber(word, value)) FailAt(word, std::integral<T> ? "a label below 2^31" : "a number");
  return value;
}
template Float64 FoamFile::Number<Float64>();
template Int32 FoamFile::Number<Int32>();

Id FoamFile::Count(Id bytes) {
  const Id count = Number<Int32>();
  if (count < 0) FailHere(fmt::format("the count {} is negative", count));
  if (count * bytes > end_ - at_ && Peek() != '{') {
    FailHere(fmt::format(
        "{} values cannot fit in the {} bytes that are left; the file is cut short or the count is wrong",
        count, end_ - at_));
  }
  return count;
}

Stored FoamFile::GetStored(ScalarType type) const {
  const auto has = [&](std::string_view part) { return architecture_.find(part) != std::string::npos; };
  const std::endian order = has("MSB") ? std::endian::big : std::endian::little;
  if (type == ScalarType::Int32) return {has("label=64") ? ScalarType::Int64 : type, order};
  if (has("scalar=128")) Fail("it has scalars of 128 bits; only 32 and 64 are read, so write it as ASCII");
  return {has("scalar=32") ? ScalarType::Float32 : type, order};
}

template <Arithmetic T>
void FoamFile::TextItems(T* to, Id count, Id components) {
  for (Id item = 0; item < count; ++item) {
    if constexpr (std::integral<T>) {
      const Id taken = TakeShortLabels(at_, end_, to, count - item);
      to += taken;
      if ((item += taken) == count) break;
    }
    // A spherical tensor is one number in parentheses.
    const bool isTuple = components > 1 || (!std::integral<T> && Peek() == '(');
    if (isTuple) Expect('(');
    for (Id i = 0; i < components; ++i) *to++ = Number<T>();
    if (isTuple) Expect(')');
  }
}

void FoamFile::Items(const FoamType& type, char* to, Id count) {
  Expect('(');
  if (!isBinary_) {
    type.Type == ScalarType::Int32 ? TextItems(reinterpret_cast<Int32*>(to), count, 1)
                                   : TextItems(reinterpret_cast<Float64*>(to), count, type.Components);
    return Expect(')');
  }
  const Id numbers = count * type.Components;
  const Id bytes = numbers * static_cast<Id>(GetSize(GetStored(type.Type).Type));
  if (bytes >= end_ - at_) Fail("the file is cut short in a list of {} values", count);
  if (at_[bytes] != ')') {
    Fail(
        "a list of {} values does not end after {} bytes; the file is damaged, or its header's arch is wrong",
        count, bytes);
  }
  Bytes(type.Type, to, numbers);
  ++at_;
}

void FoamFile::LabelLists(Id count, std::vector<Int32>& offsets, std::vector<Int32>& labels) {
  offsets.assign(AsSize(count) + 1, 0);
  labels.resize(std::min(AsSize(count) * 4, GetRest().size()));
  Expect('(');
  for (std::size_t list = 0; list < AsSize(count); ++list) {
    const Id first = offsets[list];
    // The usual form, such as `4(0 1 5 4)` on a line, is taken in one go.
    const char* at = at_;
    Int32 size = 0;
    if (!isBinary_ && TakeShortLabels(at, end_, &size, 1) == 1 && *at++ == '(' &&
        first + size <= std::ssize(labels) &&
        TakeShortLabels(at, end_, labels.data() + first, size) == size && *at == ')') {
      at_ = at + 1;
    } else {
      size = static_cast<Int32>(Count(2));
      if (Peek() != '(') Expect('(');
      if (first + size > std::ssize(labels)) labels.resize(AsSize(first + size + first / 2));
      Items(FoamLabels, reinterpret_cast<char*>(labels.data() + first), size);
    }
    if (!cont::FitsNarrowIndices(first + size))
      Fail("the mesh has more than the limit of 2^31 corners; decompose it");
    offsets[list + 1] = static_cast<Int32>(first + size);
  }
  Expect(')');
  labels.resize(AsSize(offsets.back()));
}

void FoamFile::Bytes(ScalarType type, char* to, Id count) {
  if (count == 0) return;
  const Stored stored = GetStored(type);
  if (stored.Type == ScalarType::Float32) {
    std::vector<Float32> narrow(AsSize(count));
    CopyNumbers(at_, stored, reinterpret_cast<char*>(narrow.data()), stored.Type, count);
    std::ranges::copy(narrow, reinterpret_cast<Float64*>(to));
  } else {
    CopyNumbers(at_, stored, to, type, count);
  }
  at_ += AsSize(count) * GetSize(stored.Type);
}

FoamList FoamFile::List(const FoamType& type) {
  const char* const start = at_;
  Id count = 0;
  if (Accept('(')) {
    // People who write a list by hand may leave its count out.
    for (Id depth = 1; depth > 0;) {
      const std::string_view token = Token();
      if (token.empty()) FailAt(token, "the end of a list");
      count += depth == 1 && token != ")" ? 1 : 0;
      depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    }
    at_ = start;
  } else {
    count = Count(type.Components * 2);
  }
  const bool isRepeated = Accept('{');
  const NewArray values(type.Type, isRepeated ? 1 : count, type.Components);
  if (isRepeated) {
    type.Type == ScalarType::Int32 ? TextItems(values.As<Int32>(), 1, 1)
                                   : TextItems(values.As<Float64>(), 1, type.Components);
    Expect('}');
  } else if (count > 0 || Peek() == '(') {
    Items(type, values.Bytes, count);
  }
  if (AsSize(at_ - start) > InputFile::Window) file_->Release({start, at_});
  return {values.Array, count};
}

void FoamFile::FailHere(const std::string& cause) const {
  Fail("line {}: {}", std::count(whole_.data(), at_, '\n') + 1, cause);
}

void FoamFile::FailAt(std::string_view token, std::string_view wanted) const {
  if (token.empty()) Fail("the file is cut short where {} should follow", wanted);
  FailHere(fmt::format("{} stands where {} should be", Quoted(token), wanted));
}

}  // namespace vizlet::converters::detail
