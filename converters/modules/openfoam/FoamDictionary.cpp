// As in OpenFOAM, a macro is expanded where it is read, from the entries before it. One that names nothing
// stays as it is written, and matters only if that value is needed.
#include "converters/modules/openfoam/FoamDictionary.h"

#include <algorithm>

#include <regex.h>

namespace vizlet::converters::detail {
namespace {

/// Macros and included files can multiply a small file's entries.
constexpr Id MostExpansions = 1'000'000;
constexpr Id MostIncludes = 1000;

std::string_view WithoutQuotes(std::string_view token) {
  return token.size() > 1 && token.starts_with('"') ? token.substr(1, token.size() - 2) : token;
}

Id CountTokens(const FoamEntry& entry) {
  Id count = 1 + std::ssize(entry.Tokens);
  for (const FoamEntry& inner : entry.Entries) count += CountTokens(inner);
  return count;
}

/// The entry at a path such as `a.b` or `a/b`. A key may itself have a dot.
const FoamEntry* FindScoped(const FoamEntry& scope, std::string_view path) {
  if (const FoamEntry* entry = scope.Find(path)) return entry;
  for (std::size_t end = 0; (end = path.find_first_of("./", end + 1)) != std::string_view::npos;) {
    if (const FoamEntry* inner = scope.Find(path.substr(0, end)))
      return FindScoped(*inner, path.substr(end + 1));
  }
  return nullptr;
}

class DictionaryParser {
public:
  explicit DictionaryParser(std::filesystem::path root) : root_(std::move(root)) {}

  /// False if the entries need OpenFOAM.
  bool ReadInto(FoamEntry& scope, FoamFile& file, char close, const std::filesystem::path& folder) {
    scopes_.push_back(&scope);
    const bool isRead = ReadEntries(file, close, folder);
    scopes_.pop_back();
    return isRead;
  }

private:
  bool ReadEntries(FoamFile& file, char close, const std::filesystem::path& folder) {
    if (std::ssize(scopes_) + depthOfFiles_ > MostNesting)
      file.FailHere(fmt::format("dictionaries or #include nest deeper than the limit of {}", MostNesting));
    while (close != 0 ? !file.Accept(close) : file.Peek() != 0) {
      const std::string_view key = file.Token();
      if (key.empty() || key.find_first_of("(){}[]") == 0) file.FailAt(key, "a keyword or a closing bracket");
      if (key == ";") continue;
      if (key.starts_with('#')) {
        if (!Follow(key, file, folder)) return false;
      } else if (key.starts_with('$') && file.Peek() != '{') {
        if (const FoamEntry* named = Resolve(key)) {
          const std::vector<FoamEntry> copies = named->Entries;
          std::ranges::copy(copies, std::back_inserter(scopes_.back()->Entries));
        }
      } else if (!ReadEntry(key, file, folder)) {
        return false;
      }
    }
    return true;
  }

  bool ReadEntry(std::string_view key, FoamFile& file, const std::filesystem::path& folder) {
    FoamEntry entry{std::string(WithoutQuotes(key)), key.starts_with('"')};
    if (const FoamEntry* named = key.starts_with('$') ? Resolve(key) : nullptr;
        named && !named->Tokens.empty())
      entry.Key = WithoutQuotes(named->Tokens[0].Text);
    std::vector<FoamEntry>& entries = scopes_.back()->Entries;
    if (!file.Accept('{')) {
      ReadValue(entry, file);
      entries.push_back(std::move(entry));
      return true;
    }
    // A second dictionary of a name adds to the first.
    if (const FoamEntry* earlier = Charge(scopes_.back()->Find(entry.Key))) entry.Entries = earlier->Entries;
    return ReadInto(entries.emplace_back(std::move(entry)), file, '}', folder);
  }

  void ReadValue(FoamEntry& entry, FoamFile& file) {
    for (Id depth = 0; depth > 0 || (!file.Accept(';') && file.Peek() != '}');) {
      const std::string_view token = file.Token();
      if (token.empty()) file.FailAt(token, "the end of the entry " + Quoted(entry.Key));
      depth += token == "(" || token == "{" ? 1 : token == ")" || token == "}" ? -1 : 0;
      if (const FoamEntry* named = token.starts_with('$') ? Resolve(token) : nullptr) {
        std::ranges::copy(named->Tokens, std::back_inserter(entry.Tokens));
        std::ranges::copy(named->Entries, std::back_inserter(entry.Entries));
        continue;
      }
      FoamToken& added = entry.Tokens.emplace_back(FoamToken{std::string(token)});
      const bool isList = token.starts_with("List<") && token.ends_with('>');
      const auto type = isList ? FindFoamType(token.substr(5, token.size() - 6)) : std::nullopt;
      if (type && file.Peek() != '#' && file.Peek() != '$')
        added.List = std::make_shared<FoamList>(file.List(*type));
    }
  }

  bool Follow(std::string_view directive, FoamFile& file, const std::filesystem::path& folder) {
    if (directive == "#include" || directive == "#includeIfPresent" || directive == "#sinclude")
      return Include(file.Token(), directive == "#include", folder);
    if (directive == "#merge" || directive == "#overwrite") return true;
    // What OpenFOAM's own folders add to a field are the types of constraint patches, which the mesh has too.
    if (directive != "#includeEtc" && directive != "#sincludeEtc" && directive != "#inputMode" &&
        directive != "#remove") {
      if (file.Peek() == 0) file.FailAt({}, "the rest of a directive");
      return false;
    }
    std::vector<std::string_view> words = {file.Token()};
    while (words[0] == "(" && !words.back().empty() && words.back() != ")") words.push_back(file.Token());
    if (directive == "#remove") {
      std::erase_if(scopes_.back()->Entries,
                    [&](const FoamEntry& entry) { return std::ranges::count(words, entry.Key) > 0; });
    }
    return true;
  }

  bool Include(std::string_view token, bool isNeeded, const std::filesystem::path& folder) {
    std::string name(WithoutQuotes(token));
    const std::pair<std::string_view, const char*> tags[] = {{"$FOAM_CASE", "."},
                                                             {"${FOAM_CASE}", "."},
                                                             {"<case>", "."},
                                                             {"<constant>", "constant"},
                                                             {"<system>", "system"}};
    const auto* const tag =
        std::ranges::find_if(tags, [&](const auto& t) { return name.starts_with(t.first); });
    if (tag != std::end(tags)) name.replace(0, tag->first.size(), tag->second);
    // Other variables name OpenFOAM's own folders.
    if (name.find_first_of("$<") != std::string::npos) return true;
    const FoamPath path{(tag != std::end(tags) ? root_ : folder) / name};
    if (!isNeeded && !path.IsFile()) return true;
    if (++includes_ > MostIncludes) Fail("it includes more than the limit of {} files", MostIncludes);
    const auto read = [&] {
      FoamFile file(path);
      ++depthOfFiles_;
      const bool isRead = ReadEntries(file, 0, path.Path.parent_path());
      --depthOfFiles_;
      return isRead;
    };
    return depthOfFiles_ > 4 ? read() : InContext("#include " + Quoted(name), read);
  }

  /// Counts an entry that is about to be copied.
  const FoamEntry* Charge(const FoamEntry* entry) {
    if (entry != nullptr && (expansions_ += CountTokens(*entry)) > MostExpansions)
      Fail("its macros expand to more than the limit of {} words", MostExpansions);
    return entry;
  }

  const FoamEntry* Resolve(std::string_view macro) {
    std::string_view path = macro.substr(1);
    if (path.starts_with('{') && path.ends_with('}')) path = path.substr(1, path.size() - 2);
    if (path.find_first_of(":/!") == 0) return Charge(FindScoped(*scopes_[0], path.substr(1)));
    // `../` leads up, as does each dot after the first.
    std::size_t level = scopes_.size();
    for (; path.starts_with("../") && level > 1; --level) path.remove_prefix(3);
    for (; path.starts_with("..") && level > 1; --level) path.remove_prefix(1);
    if (path.starts_with('.')) path.remove_prefix(path.starts_with("./") ? 2 : 1);
    while (level-- > 0) {
      if (const FoamEntry* entry = FindScoped(*scopes_[level], path)) return Charge(entry);
    }
    return nullptr;
  }

  std::filesystem::path root_;
  std::vector<FoamEntry*> scopes_;
  Id depthOfFiles_ = 0;
  Id includes_ = 0;
  Id expansions_ = 0;
};

bool MatchesWhole(std::string_view pattern, const std::string& name) {
  const bool ignoresCase = pattern.starts_with("(?i)");
  // The C library copies what is repeated, so nested repeats take exponential memory.
  if (pattern.size() > 4096 || std::ranges::count(pattern, '+') + 3 * std::ranges::count(pattern, '{') > 12)
    return false;
  const std::string whole = fmt::format("^({})$", pattern.substr(ignoresCase ? 4 : 0));
  regex_t compiled;
  if (regcomp(&compiled, whole.c_str(), REG_EXTENDED | REG_NOSUB | (ignoresCase ? REG_ICASE : 0)) != 0)
    return false;
  const bool matches = regexec(&compiled, name.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return matches;
}

}  // namespace

const FoamEntry* FoamEntry::Find(std::string_view key) const {
  const auto entry = std::ranges::find(Entries.rbegin(), Entries.rend(), key, &FoamEntry::Key);
  return entry != Entries.rend() ? &*entry : nullptr;
}

const FoamEntry* FoamEntry::Match(const std::string& name) const {
  const auto entry = std::find_if(Entries.rbegin(), Entries.rend(), [&](const FoamEntry& candidate) {
    return candidate.IsPattern && MatchesWhole(candidate.Key, name);
  });
  return entry != Entries.rend() ? &*entry : nullptr;
}

std::string FoamEntry::GetWord(std::string_view key) const {
  const FoamEntry* entry = Find(key);
  return entry != nullptr && !entry->Tokens.empty() ? std::string(WithoutQuotes(entry->Tokens[0].Text)) : "";
}

std::optional<FoamEntry> ReadFoamDictionary(FoamFile& file, char close, const std::filesystem::path& folder,
                                            const std::filesystem::path& root) {
  FoamEntry top;
  if (!DictionaryParser(root).ReadInto(top, file, close, folder)) return {};
  return top;
}

}  // namespace vizlet::converters::detail
