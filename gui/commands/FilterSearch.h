#pragma once

#include <optional>

#include <QString>

#include "engine/Catalog.h"

namespace vizlet::gui {

/// How well a filter answers a search.
struct FilterMatch {
  /// The best first. The first two are the whole of what was typed.
  enum Kind { Name, Keyword, StartOfName, InName, InKeywords, InParameterNames, InSummary, InParameters };

  Kind Rank = Name;
  /// The keywords or the parameter that matched, as a sentence; empty where the name or the summary shows it.
  QString Reason = {};
};

/// Unset unless each word that was typed starts a word of the filter's name, keywords, summary or parameters,
/// or lies within its name. Case and punctuation do not count, so `StreamTracer` finds "stream tracer".
std::optional<FilterMatch> MatchFilter(const engine::FilterDescription& filter, const QString& typed);

}  // namespace vizlet::gui
