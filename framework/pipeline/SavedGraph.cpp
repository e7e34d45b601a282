#include <vizlet/pipeline/SavedGraph.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <vizlet/core/Text.h>
#include <vizlet/pipeline/Paths.h>

namespace vizlet::pipeline {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* VersionKey = "vizlet-pipeline";

/// Paths as the file in one folder holds them. `..` leaves the real folder, not a link to it.
class Folder {
public:
  explicit Folder(const std::string& file) : named_(fs::absolute(file).parent_path()) {
    if (std::ranges::count(named_, fs::path("..")) > 0) named_ = Real(named_);
    named_ = named_.lexically_normal();
  }

  std::string Shorten(const std::string& path) const {
    const fs::path whole = fs::absolute(path);
    const fs::path inside = whole.lexically_relative(named_);
    if (!Climbs(inside)) return inside.lexically_normal();
    return (Real(whole.parent_path()) / whole.filename()).lexically_relative(Real(named_));
  }

  std::string Lengthen(const fs::path& path) const {
    return ((Climbs(path) ? Real(named_) : named_) / path).lexically_normal();
  }

private:
  static bool Climbs(const fs::path& path) { return std::ranges::count(path, fs::path("..")) > 0; }
  static fs::path Real(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path.lexically_normal() : real;
  }

  fs::path named_;
};

/// JSON holds only UTF-8, which the names of files and fields need not be.
Json WriteText(const std::string& text) {
  Json plain = text;
  if (plain.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
      plain.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    return plain;
  }
  return {{"bytes", std::vector<UInt8>(text.begin(), text.end())}};
}

Json WriteProperties(const Properties& properties) {
  Json object = Json::object();
  for (const auto& [name, value] : properties) {
    const auto* text = std::get_if<std::string>(&value);
    const auto* number = std::get_if<Float64>(&value);
    const auto* list = std::get_if<std::vector<Float64>>(&value);
    const auto isFinite = [](Float64 one) { return std::isfinite(one); };
    // What JSON cannot hold is left to its default, so that the file can still be read.
    if ((number != nullptr && !isFinite(*number)) ||
        (list != nullptr && !std::ranges::all_of(*list, isFinite))) {
      continue;
    }
    object[name] =
        text != nullptr ? WriteText(*text) : std::visit([](const auto& held) { return Json(held); }, value);
  }
  return object;
}

bool HoldsPath(const Node& node, const std::string& name, const Declarations& declarations) {
  const std::string& value = node.Values.at(name);
  const auto declared = declarations.find(node.Filter);
  // While its plugin is missing, only the value can tell.
  if (std::error_code ignored; declared == declarations.end())
    return value.starts_with('/') && fs::is_regular_file(value, ignored);
  return !value.empty() && std::ranges::any_of(declared->second, [&](const plugin::Parameter& parameter) {
    return parameter.Name == name && detail::TakesPath(parameter);
  });
}

Json WriteNode(const Node& node, const Folder& folder, const Declarations& declarations) {
  Json object{{"id", node.Id}, {"name", WriteText(node.Name)}};
  if (node.Parent != 0) object["parent"] = node.Parent;
  if (!node.File.empty()) object["file"] = WriteText(folder.Shorten(node.File));
  if (!node.Filter.empty()) object["filter"] = node.Filter;
  for (const auto& [name, value] : node.Values) {
    object["settings"][name] = HoldsPath(node, name, declarations)
                                   ? Json{{"path", WriteText(folder.Shorten(value))}}
                                   : WriteText(value);
  }
  for (const auto& [name, input] : node.Inputs) object["settings"][name] = Json{{"node", input}};
  return object;
}

Json WriteFigure(const Figure& figure) {
  Json object{{"nodes", Json::array()}};
  for (const Item& item : figure.Items) {
    Json written{{"node", item.Node}, {"visible", item.IsVisible}};
    if (!item.Display.empty()) written["display"] = WriteProperties(item.Display);
    object["nodes"].push_back(std::move(written));
  }
  if (!figure.Options.empty()) object["options"] = WriteProperties(figure.Options);
  return object;
}

/// A value in the file, which knows where it is, for messages.
struct Entry {
  const Json& Value;
  std::string Place;

  void Require(bool holds, std::string_view wanted) const {
    if (!holds) throw cont::ErrorFile(fmt::format("{} should be {}", Place, wanted));
  }

  bool Has(const std::string& key) const { return Value.contains(key); }

  Entry operator[](const std::string& key) const {
    if (!Has(key)) throw cont::ErrorFile(fmt::format(R"({} has no "{}")", Place, key));
    return {Value[key], fmt::format(R"("{}" of {})", key, Place)};
  }

  std::vector<std::string> GetKeys() const {
    Require(Value.is_object(), "an object");
    std::vector<std::string> keys;
    keys.reserve(Value.size());
    for (const auto& item : Value.items()) keys.push_back(item.key());
    return keys;
  }

  /// The entries of the list `key`, if there is one, each called like "view 2".
  std::vector<Entry> GetList(const std::string& key, std::string_view each,
                             std::string_view within = {}) const {
    std::vector<Entry> entries;
    if (!Has(key)) return entries;
    (*this)[key].Require(Value[key].is_array(), "a list");
    for (const Json& one : Value[key])
      entries.push_back({one, fmt::format("{} {}{}", each, entries.size() + 1, within)});
    return entries;
  }

  /// A misspelt key would otherwise be dropped without a word.
  void AllowOnly(const std::vector<std::string>& known) const {
    for (const std::string& key : GetKeys()) {
      if (std::ranges::count(known, key) == 0)
        throw cont::ErrorFile(
            fmt::format(R"({} has an unknown "{}"; {})", Place, key, SuggestNames(key, known, "keys")));
    }
  }

  NodeId GetId() const {
    Require(Value.is_number_unsigned() && Value >= 1 && Value <= 1'000'000'000, "a whole number from 1 up");
    return Value.get<NodeId>();
  }

  NodeId GetIdAmong(const std::set<NodeId>& ids, std::string_view wanted) const {
    Require(ids.contains(GetId()), wanted);
    return GetId();
  }

  std::string GetText() const {
    if (Value.is_string()) return Value.get<std::string>();
    const auto isByte = [](const Json& byte) { return byte.is_number_unsigned() && byte <= 255; };
    Require(Has("bytes") && Value["bytes"].is_array() &&
                std::all_of(Value["bytes"].begin(), Value["bytes"].end(), isByte),
            "text");
    const auto bytes = Value["bytes"].get<std::vector<UInt8>>();
    return {bytes.begin(), bytes.end()};
  }

  std::string GetPath(const Folder& folder) const {
    const std::string path = GetText();
    Require(!path.empty() && path.find('\0') == std::string::npos, "a path");
    return folder.Lengthen(path);
  }

  Property GetProperty() const {
    if (Value.is_boolean()) return Value.get<bool>();
    if (Value.is_number()) return Value.get<Float64>();
    if (!Value.is_array()) return GetText();
    Require(std::all_of(Value.begin(), Value.end(), [](const Json& one) { return one.is_number(); }),
            "a list of numbers");
    return Value.get<std::vector<Float64>>();
  }

  Properties GetProperties() const {
    Properties properties;
    for (const std::string& key : GetKeys()) properties[key] = (*this)[key].GetProperty();
    return properties;
  }

  /// A person may well write `0.5`, `true` or `[0, 0, 1]` for the text that is saved.
  std::string GetSetting(const Folder& folder) const {
    if (Has("path")) return (*this)["path"].GetPath(folder);
    const Property value = GetProperty();
    if (const auto* text = std::get_if<std::string>(&value)) return *text;
    const std::string written = Value.dump();
    return Value.is_array() ? written.substr(1, written.size() - 2) : written;
  }
};

Node ReadNode(const Entry& entry, const std::set<NodeId>& before, const Folder& folder) {
  entry.AllowOnly({"id", "name", "parent", "file", "filter", "settings", "visible", "display"});
  Node node{entry["id"].GetId()};
  entry["id"].Require(!before.contains(node.Id), "one that no other node has");
  entry.Require(entry.Has("file") != entry.Has("filter"), R"(either a "file" or a "filter")");
  if (entry.Has("file")) {
    entry.Require(!entry.Has("parent"), "without a parent, as a file");
    node.File = entry["file"].GetPath(folder);
  } else {
    node.Filter = entry["filter"].GetText();
    entry["filter"].Require(!node.Filter.empty(), "a filter's name");
  }
  node.Name =
      entry.Has("name") ? entry["name"].GetText() : node.Filter + fs::path(node.File).filename().string();
  if (entry.Has("parent")) node.Parent = entry["parent"].GetIdAmong(before, "the id of an earlier node");
  if (!entry.Has("settings")) return node;
  for (const std::string& key : entry["settings"].GetKeys()) {
    const Entry setting = entry["settings"][key];
    if (setting.Has("node")) {
      setting.Require(node.File.empty(), "a value, as an option of a file");
      setting.AllowOnly({"node"});
      node.Inputs[key] = setting["node"].GetIdAmong(before, "the id of an earlier node");
    } else {
      node.Values[key] = setting.GetSetting(folder);
    }
  }
  return node;
}

void ReadLook(const Entry& entry, Item& item) {
  if (entry.Has("visible")) {
    entry["visible"].Require(entry["visible"].Value.is_boolean(), "true or false");
    item.IsVisible = entry["visible"].Value.get<bool>();
  }
  if (entry.Has("display")) item.Display = entry["display"].GetProperties();
}

Figure ReadFigure(const Entry& entry, const std::set<NodeId>& ids, bool mayRepeat) {
  entry.AllowOnly({"nodes", "options"});
  Figure figure;
  std::set<NodeId> listed;
  for (const Entry& item : entry.GetList("nodes", "entry", " of " + entry.Place)) {
    item.AllowOnly({"node", "visible", "display"});
    const NodeId id = item["node"].GetIdAmong(ids, "the id of a node");
    item["node"].Require(listed.insert(id).second || mayRepeat, "one that the view has only once");
    ReadLook(item, figure.Items.emplace_back(Item{id}));
  }
  if (entry.Has("options")) figure.Options = entry["options"].GetProperties();
  return figure;
}

/// Version 1 had one view, which showed every node, with "visible" and "display" on the nodes and the rest in
/// "view". Those keys go into the first view, whatever the file's version.
void MigrateView(const Entry& entry, const std::vector<Entry>& nodes, Graph& graph) {
  const bool showsAll = graph.Views.empty();
  Figure& view = showsAll ? graph.Views.emplace_back() : graph.Views.front();
  std::map<NodeId, std::size_t> listed;
  for (const Item& item : view.Items) listed.emplace(item.Node, listed.size());
  for (const Entry& node : nodes) {
    if (!showsAll && !node.Has("visible") && !node.Has("display")) continue;
    const NodeId id = node["id"].GetId();
    ReadLook(node, listed.contains(id) ? view.Items[listed[id]] : view.Items.emplace_back(Item{id}));
  }
  if (!entry.Has("view")) return;
  for (const auto& [name, value] : entry["view"].GetProperties()) view.Options[name] = value;
}

Graph ReadPipeline(const Entry& entry, const Folder& folder) {
  if (!entry.Has(VersionKey))
    throw cont::ErrorFile(fmt::format(R"(it is JSON, but not a pipeline: it has no "{}")", VersionKey));
  if (const NodeId version = entry[VersionKey].GetId(); version > SavedGraphVersion) {
    throw cont::ErrorFile(fmt::format("it is of version {}, and this Vizlet reads up to {}; use a newer one",
                                      version, SavedGraphVersion));
  }
  entry.AllowOnly({VersionKey, "nodes", "output", "time", "views", "charts", "colors", "view"});
  entry["nodes"].Require(entry["nodes"].Value.is_array(), "a list");
  const std::vector<Entry> nodes = entry.GetList("nodes", "node");
  Graph graph;
  std::set<NodeId> ids;
  for (const Entry& node : nodes) ids.insert(graph.Nodes.emplace_back(ReadNode(node, ids, folder)).Id);
  if (entry.Has("output")) graph.Output = entry["output"].GetIdAmong(ids, "the id of a node");
  if (entry.Has("time")) {
    entry["time"].Require(entry["time"].Value.is_number(), "a number");
    graph.Time = entry["time"].Value.get<Float64>();
  }
  graph.Views.clear();
  for (const Entry& view : entry.GetList("views", "view"))
    graph.Views.push_back(ReadFigure(view, ids, false));
  MigrateView(entry, nodes, graph);
  for (const Entry& chart : entry.GetList("charts", "chart"))
    graph.Charts.push_back(ReadFigure(chart, ids, true));
  for (const Entry& colors : entry.GetList("colors", "colouring")) {
    colors.AllowOnly({"field", "display"});
    const bool isNew =
        graph.Colors.emplace(colors["field"].GetText(), colors["display"].GetProperties()).second;
    colors["field"].Require(isNew, "one that has no other colouring");
  }
  return graph;
}

[[noreturn]] void Refuse(const std::string& path, std::string_view cause) {
  throw cont::ErrorFile(fmt::format("cannot read the pipeline {}: {}", path, cause));
}

/// The parser copies members as an object grows, and a copy recurses. A callback could stop it too, but with
/// one it goes through a whole list after each object in it.
void RefuseDepth(std::string_view text) {
  int depth = 0;
  bool isInText = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') isInText = !isInText;
    if (isInText) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > 32)
      throw cont::ErrorFile("it is nested far deeper than any pipeline");
  }
}

}  // namespace

std::string FormatGraph(const Graph& graph, const std::string& path, const Declarations& declarations) {
  const Folder folder(path);
  Json object{{VersionKey, SavedGraphVersion}, {"nodes", Json::array()}};
  for (const Node& node : graph.Nodes) object["nodes"].push_back(WriteNode(node, folder, declarations));
  if (graph.Find(graph.Output) != nullptr) object["output"] = graph.Output;
  if (graph.Time && std::isfinite(*graph.Time)) object["time"] = *graph.Time;
  for (const Figure& view : graph.Views) object["views"].push_back(WriteFigure(view));
  for (const Figure& chart : graph.Charts) object["charts"].push_back(WriteFigure(chart));
  for (const auto& [field, colors] : graph.Colors)
    object["colors"].push_back(Json{{"field", WriteText(field)}, {"display", WriteProperties(colors)}});
  return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Graph ParseGraph(std::string_view text, const std::string& path) {
  try {
    RefuseDepth(text);
    const Json parsed = Json::parse(text);
    return ReadPipeline({parsed, "the file"}, Folder(path));
  } catch (const Json::exception& error) {
    const std::string_view said = error.what();
    Refuse(path, fmt::format("it is damaged, or not JSON:{}", said.substr(said.find(']') + 1, 300)));
  } catch (const cont::ErrorFile& error) {
    Refuse(path, error.what());
  }
}

Graph ReadGraph(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) Refuse(path, error.message());
  if (size > 16U << 20) Refuse(path, "it is far larger than any pipeline");
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text)))
    Refuse(path, std::strerror(errno));
  return ParseGraph(text, path);
}

bool IsSavedGraph(const std::string& path) { return detail::HasExtension(path, {".json"}); }

}  // namespace vizlet::pipeline
