// The part of XPath that XDMF files use.
#include <algorithm>
#include <set>

#include "converters/modules/hdf/xdmf/Cursor.h"
#include "converters/modules/hdf/xdmf/Document.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// A test of a node at a position, from 1, among `count`.
using PathTest = std::function<bool(const Node& node, Id position, Id count)>;

PathTest ParseComparison(Cursor& cursor) {
  if (cursor.Accept("self::"))
    return [name = cursor.TakeWord()](const Node& node, Id, Id) { return node.Xml->Name == name; };
  if (cursor.Accept("last()")) return [](const Node&, Id position, Id count) { return position == count; };
  if (!cursor.Accept("@")) {
    if (cursor.Accept("position()")) cursor.Expect("=");
    Id wanted = 0;
    if (!ParseNumber(cursor.TakeWord(), wanted)) cursor.Refuse();
    return [wanted](const Node&, Id position, Id) { return position == wanted; };
  }
  const std::string_view name = cursor.TakeWord();
  const bool differs = cursor.Accept("!=");
  if (!differs && !cursor.Accept("="))
    return [name](const Node& node, Id, Id) { return node.Xml->Find(name) != nullptr; };
  const std::string_view rest = cursor.GetRest();
  const std::size_t end = rest.starts_with('"') || rest.starts_with('\'') ? rest.find(rest[0], 1) : rest.npos;
  if (end == rest.npos) cursor.Refuse();
  return [name, differs, value = cursor.Take(end + 1).substr(1, end - 1)](const Node& node, Id, Id) {
    const std::string* given = node.Xml->Find(name);
    return given != nullptr && (*given == value) != differs;
  };
}

/// What is between a pair of square brackets: any of some alternatives, each all of some comparisons.
struct PathFilter {
  explicit PathFilter(Cursor& cursor) {
    do {
      std::vector<PathTest>& all = Alternatives.emplace_back();
      do {
        all.push_back(ParseComparison(cursor));
      } while (cursor.Accept("and"));
    } while (cursor.Accept("or"));
    cursor.Expect("]");
  }

  Nodes Apply(const Nodes& nodes) const {
    Nodes kept;
    for (Id position = 0; const Node* node : nodes) {
      ++position;
      const auto holds = [&](const PathTest& test) { return test(*node, position, std::ssize(nodes)); };
      if (std::ranges::any_of(Alternatives, [&](const auto& all) { return std::ranges::all_of(all, holds); }))
        kept.push_back(node);
    }
    return kept;
  }

  std::vector<std::vector<PathTest>> Alternatives;
};

Nodes ListChildren(const Node& node, bool followsIncludes) {
  if (followsIncludes) return node.GetChildren();
  Nodes children(node.Own.size());
  std::ranges::transform(node.Own, children.begin(), [](const Node& child) { return &child; });
  return children;
}

/// The nodes and all below them, each once, in the order of the document.
Nodes WithDescendants(const Nodes& nodes, bool followsIncludes) {
  Nodes all;
  std::set<const Node*> seen;
  for (Nodes open(nodes.rbegin(), nodes.rend()); !open.empty();) {
    const Node* node = open.back();
    open.pop_back();
    if (!seen.insert(node).second) continue;
    all.push_back(node);
    const Nodes children = ListChildren(*node, followsIncludes);
    open.insert(open.end(), children.rbegin(), children.rend());
  }
  return all;
}

}  // namespace

Nodes SelectByPath(const Node& top, std::string_view path, bool followsIncludes) {
  Cursor cursor(path, "XPath");
  Nodes nodes{&top};
  for (bool isFirst = true; isFirst || !cursor.IsAtEnd(); isFirst = false) {
    if (cursor.Accept("//")) {
      nodes = WithDescendants(nodes, followsIncludes);
    } else if (!cursor.Accept("/") && !isFirst) {
      cursor.Refuse();
    }
    const bool isAny = cursor.Accept("*");
    const std::string_view name = isAny ? "*" : cursor.TakeWord();
    if (name.empty()) cursor.Refuse();
    std::vector<PathFilter> filters;
    while (cursor.Accept("[")) filters.emplace_back(cursor);
    Nodes next;
    std::set<const Node*> seen;
    for (const Node* parent : nodes) {
      Nodes children = ListChildren(*parent, followsIncludes);
      std::erase_if(children, [&](const Node* child) { return !isAny && child->Xml->Name != name; });
      for (const PathFilter& filter : filters) children = filter.Apply(children);
      std::ranges::copy_if(children, std::back_inserter(next),
                           [&](const Node* child) { return seen.insert(child).second; });
    }
    nodes = std::move(next);
  }
  return nodes;
}

}  // namespace vizlet::converters::detail::xdmf
