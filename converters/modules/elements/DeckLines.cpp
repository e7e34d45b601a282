#include "converters/modules/elements/DeckLines.h"

#include <algorithm>

#include "converters/series/Companions.h"

namespace vizlet::converters::detail {
namespace {

namespace fs = std::filesystem;

void SplitAtCommas(std::string_view line, std::vector<std::string_view>& entries) {
  entries.clear();
  std::size_t first = 0;
  bool isQuoted = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') isQuoted = !isQuoted;
    if (line[i] != ',' || isQuoted) continue;
    entries.push_back(TrimBlanks({line.data() + first, i - first}));
    first = i + 1;
  }
  entries.push_back(TrimBlanks(line.substr(first)));
  while (!entries.empty() && entries.back().empty()) entries.pop_back();
}

/// A keyword's line may end in a comma whether or not it goes on.
bool ContinuesKeyword(std::string_view line) {
  const std::string first = MakeDeckKey(line.substr(0, line.find(',')));
  return !first.starts_with('*') && (first.find('=') != std::string::npos || first == "GENERATE" ||
                                     first == "INTERNAL" || first == "UNSORTED");
}

}  // namespace

std::string MakeDeckKey(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (!IsBlank(c) && c != '"') key += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  return key;
}

std::string DeckKeyword::Get(const std::string& parameter) const {
  const auto found = Parameters.find(parameter);
  return found != Parameters.end() ? found->second : "";
}

std::string DeckKeyword::Require(const std::string& parameter) const {
  std::string value = Get(parameter);
  if (value.empty()) Fail("*{} lacks {}=", Name, parameter);
  return value;
}

DeckLines::DeckLines(const std::string& path)
    : bytes_(std::ssize(sources_.emplace_back(path).File.GetBytes())) {}

void DeckLines::Include(const std::string& name) {
  const std::optional<fs::path> path = FindIncludedFile(name, sources_.front().Path, sources_.back().Path);
  if (!path) Fail("it includes {}, but there is no such file", Quoted(name));
  std::error_code ignored;
  if (std::ranges::any_of(sources_,
                          [&](const Source& open) { return fs::equivalent(open.Path, *path, ignored); }))
    Fail("{} includes itself", Quoted(name));
  if (std::ssize(sources_) >= MostNesting) Fail("its files nest deeper than the limit of {}", MostNesting);
  if (++includes_ > MostBlocks) Fail("it includes more than the limit of {} files", MostBlocks);
  if (fs::file_size(*path, ignored) == 0) return;
  InContext(Quoted(name), [&] { bytes_ += std::ssize(sources_.emplace_back(*path).File.GetBytes()); });
}

DeckKeyword DeckLines::ParseKeyword() {
  Scanner& text = sources_.back().Text;
  std::string whole(std::exchange(data_, {}).substr(1));
  while (whole.ends_with(',') && !text.AtEnd() && ContinuesKeyword(Scanner(text).Line()))
    whole += TrimBlanks(text.Line());
  std::vector<std::string_view> entries;
  SplitAtCommas(whole, entries);
  DeckKeyword keyword{entries.empty() ? "" : MakeDeckKey(entries[0])};
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const std::size_t sign = entries[i].find('=');
    std::string value(sign != std::string_view::npos ? TrimBlanks(entries[i].substr(sign + 1)) : "");
    std::erase(value, '"');
    keyword.Parameters[MakeDeckKey(entries[i].substr(0, sign))] = std::move(value);
  }
  return keyword;
}

bool DeckLines::Peek() {
  while (data_.empty() && !keyword_) {
    Source& source = sources_.back();
    if (source.Text.AtEnd()) {
      if (sources_.size() == 1) return false;
      sources_.pop_back();
      continue;
    }
    data_ = TrimBlanks(source.Text.Line());
    source.Line = data_.data();
    source.Progress.Reach(source.Line);
    if (data_.starts_with("**")) data_ = {};
    if (!data_.starts_with('*')) continue;
    keyword_ = ParseKeyword();
    if (keyword_->Name == "INCLUDE") Include(std::exchange(keyword_, std::nullopt)->Require("INPUT"));
  }
  return true;
}

std::optional<DeckKeyword> DeckLines::NextKeyword() {
  while (Peek() && !keyword_) data_ = {};
  return std::exchange(keyword_, std::nullopt);
}

bool DeckLines::NextData() {
  entries_.clear();
  if (!Peek() || keyword_) return false;
  SplitAtCommas(std::exchange(data_, {}), entries_);
  return true;
}

std::string DeckLines::DescribePlace() const {
  const Source& source = sources_.back();
  const std::string line = fmt::format("line {}", source.File.GetLine(source.Line));
  return sources_.size() > 1 ? fmt::format("{} of {}", line, source.Path.string()) : line;
}

}  // namespace vizlet::converters::detail
