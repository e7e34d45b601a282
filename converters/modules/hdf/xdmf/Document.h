// The XML of an XDMF file, with its includes and references followed.
#pragma once

#include <filesystem>
#include <map>

#include "converters/xml/Document.h"

namespace vizlet::converters::detail::xdmf {

struct Node;
struct Source;
using Nodes = std::vector<const Node*>;

/// An element. One that is included in several places is still one node.
struct Node {
  const XmlElement* Xml = nullptr;
  const Source* File = nullptr;
  /// Its children as the file has them.
  std::vector<Node> Own = {};

  /// Its children, with what the includes among them bring in their place.
  const Nodes& GetChildren() const;
  /// Those of one name, each replaced by what it refers to.
  Nodes List(std::string_view name) const;
  /// The first of them, or null.
  const Node* Find(std::string_view name) const;

  /// An attribute without its blanks, or else the one of the older name `other`, or else empty.
  std::string Get(std::string_view attribute, std::string_view other = {}) const;
  /// Whether an attribute is `value`, in any case.
  bool Has(std::string_view attribute, std::string_view value) const {
    return SameWord(Get(attribute), value);
  }

  /// The file that this element names. Throws if there is none.
  std::string Locate(std::string name) const;

  mutable std::optional<Nodes> Expanded = {};
};

class Document;

/// One of a document's files.
struct Source {
  Document* Owner = nullptr;
  std::filesystem::path Path = {};
  /// The root element is the one child of each.
  XmlElement Xml = {};
  Node Top = {};
};

/// A file, and those that it includes, which are read when they are needed.
class Document {
public:
  explicit Document(const std::string& path) { main_ = &Load(path); }
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const Node& GetRoot() const { return main_->Top.Own[0]; }

private:
  friend struct Node;

  const Source& Load(const std::filesystem::path& path);
  Nodes Expand(const Node& parent);
  const Nodes& Select(const Source& source, const std::string& pointer, bool followsIncludes);
  const Node& Resolve(const Node& node);

  std::map<std::filesystem::path, Source> sources_;
  /// Every step of a series has the same pointer to its mesh.
  std::map<std::tuple<const Source*, std::string, bool>, Nodes> selected_;
  Id depth_ = 0;
  Id included_ = 0;
  const Source* main_ = nullptr;
};

/// What an XPath selects below `top`: steps of names, `*` and `//`, with tests of position, attributes and
/// `self::`. Throws for the rest of that language.
Nodes SelectByPath(const Node& top, std::string_view path, bool followsIncludes);

}  // namespace vizlet::converters::detail::xdmf
