// The first portion is small. The largest block or field that has been seen tells how many fit in the next.
#include "cli/Portions.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include <vizlet/core/Text.h>
#include <vizlet/plugin/Selection.h>

namespace vizlet::cli {
namespace {

constexpr Id PortionBytes = Id{32} << 20;
/// Finding a block by its path takes time in proportion to its neighbours.
constexpr std::size_t MostBlocksInPortions = 5000;

Id CountFieldBytes(const cont::Field& field) {
  const std::size_t each = IsNumeric(field.GetComponentType()) ? GetSize(field.GetComponentType()) : 32;
  return field.GetNumberOfValues() * field.GetNumberOfComponents() * static_cast<Id>(each);
}

/// Roughly; a grid's cells and places are taken to be free.
Id CountMeshBytes(const cont::DataSet& mesh) {
  return mesh.GetCellSet().GetKind() == cont::CellSetKind::Structured
             ? 0
             : 24 * (mesh.GetNumberOfPoints() + mesh.GetNumberOfCells());
}

/// Adds the path of numbers to each empty slot below `group`, and says whether they all lead there.
bool ListEmptySlots(const cont::DataTree& root, const cont::DataTree& group, const std::string& prefix,
                    std::vector<std::string>& paths) {
  for (Id index = 0; const cont::DataTree& block : group.Blocks) {
    const std::string path = prefix + '/' + std::to_string(index++);
    if (block.Blocks.empty()) paths.push_back(path);
    // Another block may have that number as its name.
    if (!(block.Blocks.empty() ? plugin::FindBlocks(root, path).contains(&block)
                               : ListEmptySlots(root, block, path, paths)))
      return false;
  }
  return true;
}

/// Reads `names`, `count` of them at first, by the requests that `ask` makes. `fit` says how many of them fit
/// in a portion, as far as one that was read can tell.
cont::DataTree ReadPortions(const plugin::FileReader& file, std::span<const std::string> names, Id count,
                            std::optional<std::vector<std::string>> plugin::DataRequest::*kind,
                            const std::function<Id(const cont::DataSet&)>& fit, Summarizer& summary) {
  for (Id most = std::ssize(names);;) {
    const auto portion = names.first(std::min(names.size(), static_cast<std::size_t>(count)));
    names = names.subspan(portion.size());
    plugin::DataRequest request;
    (request.*kind).emplace(portion.begin(), portion.end());
    cont::DataTree tree = file.Read(0, request);
    summary.Add(tree);
    bool hasAll = names.empty();
    for (const cont::DataSet& leaf : tree.GetLeaves()) {
      most = std::min(most, fit(leaf));
      // A mesh in pieces is read with all its fields.
      for (const cont::Field& field : leaf.GetFields())
        hasAll = hasAll || !plugin::WantsField(request, field);
    }
    if (hasAll) return tree;
    count = std::clamp<Id>(most, 1, 4 * count);
  }
}

Id FitBlocks(const cont::DataSet& block) {
  Id bytes = 1 + CountMeshBytes(block);
  for (const cont::Field& field : block.GetFields()) bytes += CountFieldBytes(field);
  return PortionBytes / bytes;
}

/// The mesh is read again for each portion, so that is no smaller than it.
Id FitFields(const cont::DataSet& mesh) {
  Id largest = 1;
  for (const cont::Field& field : mesh.GetFields()) largest = std::max(largest, CountFieldBytes(field));
  return std::max(PortionBytes, CountMeshBytes(mesh)) / largest;
}

}  // namespace

cont::DataTree SummarizeInPortions(const plugin::FileReader& file, const std::string& path,
                                   Summarizer& summary) {
  const std::string extension = Lowered(std::filesystem::path(path).extension().string());
  constexpr std::array skipping{".vti", ".vtr", ".vts", ".vtp", ".vtu", ".vtm", ".vtpc"};
  const plugin::FileContents contents =
      file.List && std::ranges::count(skipping, extension) > 0 ? file.List() : plugin::FileContents();
  if (contents.Blocks.size() > 1 && contents.Blocks.size() <= MostBlocksInPortions) {
    cont::DataTree outline = file.Read(0, {.Blocks = std::vector<std::string>()});
    // A collection with an assembly gives all its blocks at once.
    if (!outline.GetLeaves().empty()) {
      summary.Add(outline);
      return outline;
    }
    if (std::vector<std::string> slots; ListEmptySlots(outline, outline, "", slots))
      return ReadPortions(file, slots, 1, &plugin::DataRequest::Blocks, FitBlocks, summary);
  }
  std::vector<cont::Field> fields = contents.Fields;
  std::erase_if(fields, std::mem_fn(&cont::Field::IsWholeDataSetField));
  const std::vector<std::string> names = plugin::ListFieldNames(fields);
  std::error_code ignored;
  const auto stored = static_cast<Id>(std::filesystem::file_size(path, ignored));
  if (const Id first = std::max<Id>(4, std::ssize(names) * PortionBytes / std::max<Id>(stored, 1));
      first < std::ssize(names)) {
    cont::DataTree last = ReadPortions(file, names, first, &plugin::DataRequest::Fields, FitFields, summary);
    // Ids come with every portion, and a name may stand for fields on both points and cells.
    summary.SortFields(fields);
    return last;
  }
  cont::DataTree whole = file.Read(0, {});
  summary.Add(whole);
  return whole;
}

}  // namespace vizlet::cli
