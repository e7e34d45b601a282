#include "converters/modules/scans/TextHeader.h"

#include <algorithm>
#include <filesystem>

#include <vizlet/core/Text.h>

namespace vizlet::converters::detail {
namespace {

std::string PlainKey(std::string_view key) {
  std::string plain = Lowered(key);
  std::erase_if(plain, IsBlank);
  return plain;
}

template <Arithmetic T>
T ParseEntry(std::string_view key, std::string_view word) {
  T value{};
  if (!ParseNumber(word, value))
    Fail("in {}, {}", Quoted(key), ExplainBadNumber(word, cont::ScalarTypeOf<T>()));
  return value;
}

}  // namespace

void TextHeader::Add(std::string_view key, std::string_view value) {
  entries_[PlainKey(key)] = TrimBlanks(value);
}

bool TextHeader::Has(std::string_view key) const { return entries_.contains(PlainKey(key)); }

std::string_view TextHeader::Choose(std::initializer_list<std::string_view> keys) const {
  const auto* found = std::ranges::find_if(keys, [&](std::string_view key) { return Has(key); });
  return *(found != keys.end() ? found : keys.begin());
}

std::string_view TextHeader::Get(std::string_view key) const {
  if (!Has(key)) Fail("its header has no {}; it may be cut short", Quoted(key));
  return entries_.at(PlainKey(key));
}

std::string TextHeader::GetLowered(std::string_view key) const { return Has(key) ? Lowered(Get(key)) : ""; }

Id TextHeader::GetInteger(std::string_view key, std::optional<Id> otherwise) const {
  return otherwise && !Has(key) ? *otherwise : ParseEntry<Id>(key, Get(key));
}

std::vector<Float64> TextHeader::GetNumbers(std::string_view key, std::size_t count,
                                            Float64 otherwise) const {
  std::vector<Float64> numbers(count, otherwise);
  if (!Has(key)) return numbers;
  const std::vector<std::string_view> words = SplitWords(Get(key), " \t(),");
  if (words.size() != count) Fail("{} has {} numbers, but needs {}", Quoted(key), words.size(), count);
  std::ranges::transform(words, numbers.begin(),
                         [&](std::string_view word) { return ParseEntry<Float64>(key, word); });
  return numbers;
}

std::vector<Id> TextHeader::GetSizes(std::string_view countKey, std::string_view key) const {
  const Id count = GetInteger(countKey);
  if (count < 1 || count > 16) Fail("{} is {}, but must be 1 to 16", Quoted(countKey), count);
  std::vector<Id> sizes;
  for (const std::string_view word : SplitWords(Get(key))) sizes.push_back(ParseEntry<Id>(key, word));
  if (std::ssize(sizes) != count) Fail("{} has {} numbers, but needs {}", Quoted(key), sizes.size(), count);
  return sizes;
}

std::vector<std::string_view> SplitWords(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0, end = 0;
       (start = text.find_first_not_of(separators, end)) != std::string_view::npos;) {
    end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
  }
  return words;
}

std::vector<VoxelFile> ListVoxelFiles(const std::string& path, std::string_view value, Scanner& rest) {
  std::vector<VoxelFile> files;
  const auto add = [&](std::string_view name) {
    const std::filesystem::path file = std::filesystem::path(path).parent_path() / name;
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
      Fail("its data file {} is missing", Quoted(name));
    files.push_back({file});
  };
  const std::vector<std::string_view> words = SplitWords(value);
  const std::size_t mark = value.find('%');
  if (!words.empty() && words.size() <= 2 && words[0] == "LIST") {
    while (!rest.AtEnd()) add(TrimBlanks(rest.Line()));
  } else if (mark != std::string_view::npos && words.size() >= 4) {
    const std::size_t letter = value.find_first_not_of("0123456789.", mark + 1);
    const std::size_t end = std::min(value.find_first_of(" \t", mark), value.size());
    const std::vector<std::string_view> range = SplitWords(value.substr(end));
    if (letter >= end || (value[letter] != 'd' && value[letter] != 'i') || range.size() < 3)
      Fail("the data files {} need a name with %d, and the first number, the last and the step",
           Quoted(value));
    const std::string_view flags = value.substr(mark + 1, letter - mark - 1);
    const std::string_view digits = flags.substr(flags.find('.') + 1);
    const int width = digits.empty() ? 1 : std::max<int>(ParseEntry<UInt8>(value, digits), 1);
    const bool hasZeros = flags.starts_with('0') || digits != flags;
    const Id last = ParseEntry<Int32>(value, range[1]);
    const Id step = ParseEntry<Int32>(value, range[2]);
    if (step == 0) Fail("the data files {} have a step of 0", Quoted(value));
    for (Id number = ParseEntry<Int32>(value, range[0]); step > 0 ? number <= last : number >= last;
         number += step) {
      add(fmt::format(fmt::runtime(hasZeros ? "{0}{1:0{2}}{3}" : "{0}{1:{2}}{3}"), value.substr(0, mark),
                      number, width, value.substr(letter + 1, end - letter - 1)));
    }
  } else {
    add(value);
  }
  return files;
}

}  // namespace vizlet::converters::detail
