#include "converters/modules/hdf/xdmf/Document.h"

#include <algorithm>

#include "converters/text/Numbers.h"

namespace vizlet::converters::detail::xdmf {
namespace {

/// Any prefix may stand for XInclude's namespace.
bool IsInclude(const XmlElement& element) {
  return element.Name == "include" || element.Name.ends_with(":include");
}

/// Programs still write the names that XDMF 1 had for a data item.
bool IsNamed(const Node& node, std::string_view name) {
  const std::string& own = node.Xml->Name;
  return SameWord(own, name) ||
         (name == "DataItem" && (SameWord(own, "DataStructure") || SameWord(own, "DataTransform")));
}

Node MakeNode(const XmlElement& element, const Source& source) {
  Node node{&element, &source};
  node.Own.reserve(element.Children.size());
  for (const XmlElement& child : element.Children) node.Own.push_back(MakeNode(child, source));
  return node;
}

/// `/1/3` is the third child of the root.
Nodes SelectByNumbers(const Node& top, std::string_view numbers) {
  const Node* node = &top;
  while (numbers.starts_with('/')) {
    const std::string_view word = numbers.substr(1, numbers.find('/', 1) - 1);
    Id number = 0;
    if (!ParseNumber(word, number) || number < 1 || number > std::ssize(node->Own)) return {};
    node = &node->Own[AsSize(number - 1)];
    numbers.remove_prefix(1 + word.size());
  }
  return node != &top && numbers.empty() ? Nodes{node} : Nodes();
}

/// Puts the text of files in the place of the includes that ask for it.
void IncludeTexts(XmlElement& element, const Node& locator) {
  for (XmlElement& child : element.Children) {
    if (!IsInclude(child) || child.Get("parse") != "text") {
      IncludeTexts(child, locator);
      continue;
    }
    const std::string path = locator.Locate(child.Get("href"));
    InContext(path, [&] { element.Value.append("\n").append(InputFile(path).GetText()); });
    child = {};
  }
}

}  // namespace

const Nodes& Node::GetChildren() const {
  if (!Expanded) Expanded = File->Owner->Expand(*this);
  return *Expanded;
}

Nodes Node::List(std::string_view name) const {
  Nodes found;
  for (const Node* child : GetChildren()) {
    if (IsNamed(*child, name)) found.push_back(&File->Owner->Resolve(*child));
  }
  return found;
}

const Node* Node::Find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(GetChildren(), [&](const Node* child) { return IsNamed(*child, name); });
  return found != GetChildren().end() ? &File->Owner->Resolve(**found) : nullptr;
}

std::string Node::Get(std::string_view attribute, std::string_view other) const {
  for (const std::string_view wanted : {attribute, other}) {
    for (const auto& [name, value] : Xml->Attributes) {
      if (SameWord(name, wanted)) return std::string(TrimBlanks(value));
    }
  }
  return {};
}

std::string Node::Locate(std::string name) const {
  namespace fs = std::filesystem;
  const fs::path given = name;
  std::ranges::replace(name, '\\', '/');
  std::error_code ignored;
  const fs::path folder = File->Path.parent_path();
  const Source* main = File->Owner->main_;
  // Programs write paths from where they ran, and their files are then moved together.
  for (const fs::path& path :
       {folder / given, folder / name, (main != nullptr ? main : File)->Path.parent_path() / name,
        fs::canonical(File->Path, ignored).parent_path() / name, folder / fs::path(name).filename()}) {
    if (fs::is_regular_file(path, ignored)) return path;
  }
  Fail("it needs the file {}, which is missing", Quoted(given.string()));
}

const Source& Document::Load(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path key = std::filesystem::weakly_canonical(path, ignored);
  if (const auto known = sources_.find(key); known != sources_.end()) return known->second;
  Source source{this, path};
  source.Xml.Children.push_back(ParseXml(InputFile(path)));
  IncludeTexts(source.Xml, {nullptr, &source});
  Source& kept = sources_[key] = std::move(source);
  kept.Top = MakeNode(kept.Xml, kept);
  return kept;
}

const Nodes& Document::Select(const Source& source, const std::string& pointer, bool followsIncludes) {
  const std::tuple key(&source, pointer, followsIncludes);
  if (const auto known = selected_.find(key); known != selected_.end()) return known->second;
  const auto inner = [&] {
    return TrimBlanks(std::string_view(pointer).substr(0, pointer.size() - 1).substr(pointer.find('(') + 1));
  };
  const bool isCall = pointer.ends_with(')');
  Nodes nodes = pointer.empty()                             ? Nodes{source.Top.Own.data()}
                : isCall && pointer.starts_with("element(") ? SelectByNumbers(source.Top, inner())
                : isCall && pointer.starts_with("xpointer(")
                    ? SelectByPath(source.Top, inner(), followsIncludes)
                    : SelectByPath(source.Top, pointer, followsIncludes);
  return selected_[key] = std::move(nodes);
}

Nodes Document::Expand(const Node& parent) {
  Nodes children;
  const std::function<void(const Node&)> add = [&](const Node& node) {
    if (!IsInclude(*node.Xml)) return children.push_back(&node);
    if (++depth_ > MostNesting) Fail("its includes lead back to themselves");
    const std::string href = node.Get("href");
    const std::string pointer = node.Get("xpointer");
    const std::string path = href.empty() ? "" : node.Locate(href);
    const Source& source = href.empty() ? *node.File : *InContext(path, [&] { return &Load(path); });
    // A pointer into the same file sees it as it is written, since its includes are still being followed.
    const Nodes& found = Select(source, pointer, &source != node.File);
    if (found.empty())
      Fail("the include {} finds nothing in {}", Quoted(pointer), source.Path.filename().string());
    if ((included_ += std::ssize(found)) > 4 * MostXmlElements)
      Fail("it includes more than the limit of {} elements", 4 * MostXmlElements);
    for (const Node* each : found) add(*each);
    --depth_;
  };
  const Id outer = depth_;
  try {
    for (const Node& child : parent.Own) add(child);
  } catch (...) {
    depth_ = outer;
    throw;
  }
  return children;
}

const Node& Document::Resolve(const Node& node) {
  const Node* at = &node;
  for (Id depth = 0; depth < MostNesting; ++depth) {
    std::string path = at->Get("Reference");
    if (path.empty()) return *at;
    if (SameWord(path, "XML")) path = TrimBlanks(at->Xml->Value);
    const Nodes& own = Select(*at->File, path, true);
    const Nodes& found = own.empty() ? Select(*main_, path, true) : own;
    if (found.empty() || !SameWord(found[0]->Xml->Name, node.Xml->Name))
      Fail("the reference {} finds no <{}>", Quoted(path), node.Xml->Name);
    at = found[0];
  }
  Fail("the references of a <{}> lead back to themselves", node.Xml->Name);
}

}  // namespace vizlet::converters::detail::xdmf
