#include "gui/commands/FilterSearch.h"

#include <algorithm>

#include <QRegularExpression>
#include <QStringList>

#include <vizlet/plugin/Settings.h>

#include "gui/look/Text.h"

namespace vizlet::gui {
namespace {

QStringList SplitIntoWords(const QString& text) {
  static const QRegularExpression gap("[^\\p{L}\\p{N}]+");
  return text.toLower().split(gap, Qt::SkipEmptyParts);
}

/// Whether `typed` starts at a word of `text`, with or without its spaces, or else each of its words does.
bool StartsWords(const QStringList& typed, const QString& text) {
  const QStringList words = SplitIntoWords(text);
  const auto starts = [&](const QString& start) {
    for (int first = 0; first < words.size(); ++first) {
      if (start.startsWith(words[first]) ? words.mid(first).join("").startsWith(start)
                                         : words[first].startsWith(start))
        return true;
    }
    return false;
  };
  return starts(typed.join("")) || std::ranges::all_of(typed, starts);
}

}  // namespace

std::optional<FilterMatch> MatchFilter(const engine::FilterDescription& filter, const QString& typed) {
  const QStringList words = SplitIntoWords(typed);
  const QString joined = words.join("");
  const QString name = SplitIntoWords(ToQt(filter.Name)).join("");
  QStringList keywords;
  for (const std::string& keyword : filter.Keywords) keywords.push_back(ToQt(keyword));
  const QString also = "Also known as: " + keywords.join(", ") + '.';

  if (name == joined) return FilterMatch{FilterMatch::Name};
  if (std::ranges::any_of(keywords,
                          [&](const QString& one) { return SplitIntoWords(one).join("") == joined; }))
    return FilterMatch{FilterMatch::Keyword, also};
  if (name.startsWith(joined)) return FilterMatch{FilterMatch::StartOfName};
  if (std::ranges::all_of(words, [&](const QString& word) { return name.contains(word); }))
    return FilterMatch{FilterMatch::InName};
  QString known = ToQt(filter.Name) + ' ' + keywords.join(' ');
  if (StartsWords(words, known)) return FilterMatch{FilterMatch::InKeywords, also};

  const std::vector<plugin::Parameter> parameters = plugin::Flatten(filter.Parameters);
  const auto nameOf = [](const plugin::Parameter& parameter) {
    std::string names = parameter.Name;
    for (const std::string& choice : parameter.Choices) names += ' ' + choice;
    return ToQt(names);
  };
  const auto tell = [](const plugin::Parameter& parameter) {
    return ToQt(parameter.Name + ": " + parameter.Help);
  };
  for (const plugin::Parameter& parameter : parameters) {
    if (StartsWords(words, known + ' ' + nameOf(parameter)))
      return FilterMatch{FilterMatch::InParameterNames, tell(parameter)};
  }
  known += ' ' + ToQt(filter.Plugin + ' ' + filter.Summary) + (filter.IsSource ? " source" : "");
  if (StartsWords(words, known)) return FilterMatch{FilterMatch::InSummary};
  for (const plugin::Parameter& parameter : parameters) {
    if (StartsWords(words, known + ' ' + nameOf(parameter) + ' ' + ToQt(parameter.Help)))
      return FilterMatch{FilterMatch::InParameters, tell(parameter)};
  }
  return {};
}

}  // namespace vizlet::gui
