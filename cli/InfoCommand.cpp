#include <fmt/format.h>

#include <vizlet/comm/detail/Job.h>
#include <vizlet/core/CellTypes.h>
#include <vizlet/core/Text.h>
#include <vizlet/pipeline/detail/Volume.h>

#include "cli/Commands.h"
#include "cli/Json.h"
#include "cli/Portions.h"
#include "cli/Summary.h"
#include "converters/Files.h"
#include "program/Activity.h"
#include "program/Console.h"
#include "program/ReadFlags.h"

namespace vizlet::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

struct PlaceName {
  cont::Field::Association Place;
  const char* Key;
  const char* Heading;
};

constexpr std::array PlaceNames{
    PlaceName{cont::Field::Association::Points, "point_fields", "Point fields"},
    PlaceName{cont::Field::Association::Cells, "cell_fields", "Cell fields"},
    PlaceName{cont::Field::Association::WholeDataSet, "dataset_fields", "Data set fields"}};

Json InfoAsJson(const Summary& summary, const std::vector<Float64>& times) {
  const Bounds& box = summary.Box;
  Json json = {{"points", summary.Points},   {"cells", summary.Cells}, {"blocks", summary.Blocks},
               {"time_steps", times.size()}, {"bounds", nullptr},      {"cell_types", Json::object()}};
  if (box.IsNonEmpty()) json["bounds"] = {box.X.Min, box.X.Max, box.Y.Min, box.Y.Max, box.Z.Min, box.Z.Max};
  for (const auto& [shape, count] : summary.CellTypes) json["cell_types"][std::to_string(shape)] = count;
  for (const PlaceName& place : PlaceNames) {
    Json& fields = json[place.Key] = Json::object();
    for (const FieldSummary& field : summary.Fields) {
      if (field.Place != place.Place) continue;
      Json ranges = Json::array();
      for (const Range& range : field.Ranges)
        ranges.push_back(range.IsNonEmpty() ? Json{range.Min, range.Max} : Json());
      Json entry = {{"type", GetName(field.Type)}, {"components", ranges.size()}, {"ranges", ranges}};
      if (!field.Units.empty()) entry["units"] = field.Units;
      // Looking a key up would go through all the earlier ones.
      fields.get_ref<Json::object_t&>().emplace_back(field.Name, std::move(entry));
    }
  }
  if (!times.empty()) json["times"] = times;
  return json;
}

std::string Written(const Range& range, bool whole = false) {
  if (!range.IsNonEmpty()) return "no finite value";
  const auto number = [&](Float64 value) { return fmt::format("{:.{}g}", value, whole ? 15 : 7); };
  return range.Min == range.Max ? number(range.Min) : number(range.Min) + " to " + number(range.Max);
}

std::vector<std::string> FieldRow(const FieldSummary& field) {
  constexpr std::size_t mostShown = 9;
  const std::size_t components = field.Ranges.size();
  std::string ranges;
  for (std::size_t i = 0; i < std::min(components, mostShown) && IsNumeric(field.Type); ++i)
    ranges += (i == 0 ? "" : "; ") + Written(field.Ranges[i], !IsFloatingPoint(field.Type));
  if (components > mostShown && IsNumeric(field.Type)) ranges += "; ...";
  if (!field.Units.empty()) ranges += (ranges.empty() ? "[" : " [") + field.Units + ']';
  return {field.Name,
          (components == 1 ? "" : fmt::format("{} x ", components)) + std::string(GetName(field.Type)),
          ranges};
}

void ListBlocks(const BlockSummary& group, const std::string& indent, Rows& rows) {
  for (const BlockSummary& block : group.Blocks) {
    rows.push_back({indent + (block.Name.empty() ? "(no name)" : block.Name), Counted(block.Points, "point"),
                    Counted(block.Cells, "cell")});
    ListBlocks(block, indent + "  ", rows);
  }
}

std::string DescribeKind(const cont::DataTree& tree, const Summary& summary) {
  if (!tree.Leaf) return Counted(summary.Blocks, "block");
  const cont::DataSet& leaf = *tree.Leaf;
  if (leaf.IsTable()) {
    Id rows = 0;
    for (const cont::Field& column : leaf.GetFields()) rows = std::max(rows, column.GetNumberOfValues());
    return "table of " + Counted(rows, "row");
  }
  if (leaf.GetCellSet().GetKind() != cont::CellSetKind::Structured)
    return leaf.IsPolygonal() ? "polygonal data" : "unstructured grid";
  constexpr std::array kinds{"uniform", "rectilinear", "curvilinear"};
  const Id3& size = leaf.GetCellSet().GetExtent().PointDimensions;
  return fmt::format("{} grid of {} x {} x {} points",
                     kinds.at(static_cast<std::size_t>(leaf.GetCoordinateSystem().GetKind())), size[0],
                     size[1], size[2]);
}

std::string InfoAsText(const cont::DataTree& tree, const Summary& summary,
                       const std::vector<Float64>& times) {
  Rows facts;
  if (!tree.Leaf || !tree.Leaf->IsTable())
    facts = {{"Points", std::to_string(summary.Points)}, {"Cells", std::to_string(summary.Cells)}};
  for (const auto& [shape, count] : summary.CellTypes) {
    const char* name = GetCellTypeInfo(shape).Name;
    facts.push_back({name != nullptr ? std::string("  ") + name : fmt::format("  type {}", shape),
                     std::to_string(count)});
  }
  if (const Bounds& box = summary.Box; box.IsNonEmpty())
    facts.push_back(
        {"Bounds", fmt::format("x {}; y {}; z {}", Written(box.X), Written(box.Y), Written(box.Z))});
  if (!times.empty()) {
    facts.push_back(
        {"Time steps", fmt::format("{}, at {}", times.size(), Written({times.front(), times.back()}))});
  }
  std::string text =
      Printable(tree.Name) + ": " + DescribeKind(tree, summary) + '\n' + AlignColumns(facts, "  ");
  const auto addSection = [&](const char* heading, const Rows& rows) {
    if (!rows.empty()) text += fmt::format("\n{}\n{}", heading, AlignColumns(rows, "  "));
  };
  Rows blocks;
  ListBlocks(summary.Root, "", blocks);
  addSection("Blocks", blocks);
  for (const PlaceName& place : PlaceNames) {
    Rows rows;
    for (const FieldSummary& field : summary.Fields) {
      if (field.Place == place.Place) rows.push_back(FieldRow(field));
    }
    addSection(place.Heading, rows);
  }
  return text;
}

void RunInfo(const Invocation& invocation) {
  const plugin::Registry& registry = invocation.GetRegistry();
  const std::string path = invocation.GetInput("FILE");
  std::string text;
  {
    const Activity activity("reading " + path);
    const comm::detail::ScopedJob alone;
    const plugin::Settings options = GetReadOptions(invocation);
    plugin::FileReader series = converters::OpenShares(registry, path, options);
    // What the user has chosen takes the place of any request.
    if (!options.empty()) series.List = {};
    Summarizer summarizer;
    const auto volume = pipeline::detail::Volume::Open(series, 0, {});
    cont::DataTree tree = volume ? volume->ReadTree({0, 1}) : SummarizeInPortions(series, path, summarizer);
    const Summary summary = volume ? Summarize(*volume) : summarizer.Get();
    // Of a volume's tree, only the name and the kind and size of its grid are told.
    if (volume && tree.Leaf) tree.Leaf->SetCellSet(cont::UnknownCellSet(volume->GetExtent()));
    text = invocation.Has("--json") ? ToText(InfoAsJson(summary, series.Times))
                                    : InfoAsText(tree, summary, series.Times);
  }
  Print(text);
}

}  // namespace

Command InfoCommand() {
  return {
      .Name = "info",
      .Summary = "Describe a file: its points, cells, blocks, time steps and fields.",
      .Options = WithReadFlags({{.Names = "FILE",
                                 .Help = "The file, folder, quoted pattern or numbered files to describe.",
                                 .IsRequired = true,
                                 .Repeats = true},
                                {"--json", "Print JSON."}}),
      .Examples = {"vizlet info wing.vtu", "vizlet info step_*.vtu"},
      .Run = RunInfo};
}

}  // namespace vizlet::cli
