#include "cli/PrintTable.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include <vizlet/cont/Components.h>

#include "converters/Files.h"
#include "program/Console.h"

namespace vizlet::cli {
namespace {

std::string WriteTableValue(const cont::Field& column, std::size_t index) {
  if (!IsNumeric(column.GetComponentType())) return Printable(column.GetData().GetStrings()[index]);
  return cont::CallWithScalarType(column.GetComponentType(), [&]<typename T>(T) {
    const T value = column.GetData().GetComponents<T>().ReadSpan()[index];
    if constexpr (std::floating_point<T>) {
      return fmt::format("{:.7g}", value);
    } else {
      return std::to_string(value);
    }
  });
}

/// The headings, and then the rows.
std::vector<std::vector<std::string>> ListTableLines(const cont::DataSet& table) {
  std::vector<std::vector<std::string>> lines(1);
  for (const cont::Field& column : table.GetFields()) {
    const auto rows = static_cast<std::size_t>(column.GetNumberOfValues());
    const std::vector<std::string> parts = cont::NameComponents(column, {});
    lines.resize(std::max(lines.size(), rows + 1));
    for (std::size_t part = 0; part < parts.size(); ++part) {
      for (std::size_t row = 0; row < rows; ++row) {
        lines[row + 1].resize(lines[0].size());
        lines[row + 1].push_back(WriteTableValue(column, row * parts.size() + part));
      }
      lines[0].push_back(
          Printable(parts.size() > 1 ? column.GetName() + ' ' + parts[part] : column.GetName()));
    }
  }
  for (std::vector<std::string>& line : lines) line.resize(lines[0].size());
  if (lines.size() != 2) return lines;
  std::vector<std::vector<std::string>> turned(lines[0].size());
  for (std::size_t column = 0; column < turned.size(); ++column)
    turned[column] = {lines[0][column], lines[1][column]};
  return turned;
}

/// A private folder that goes with all that is in it.
class ScratchFolder {
public:
  ScratchFolder() : path_(std::filesystem::temp_directory_path() / "vizlet-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw cont::ErrorFile("cannot make the temporary folder " + path_);
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& GetPath() const { return path_; }

private:
  std::string path_;
};

}  // namespace

bool HoldsOnlyTables(const cont::DataTree& tree) {
  const std::vector<cont::DataSet> leaves = tree.GetLeaves();
  return !leaves.empty() && std::ranges::all_of(leaves, &cont::DataSet::IsTable);
}

void PrintTables(const cont::DataTree& tree) {
  if (tree.Leaf) Print(AlignColumns(ListTableLines(*tree.Leaf)));
  for (const cont::DataTree& block : tree.Blocks) {
    Print(Printable(block.Name) + ":\n");
    PrintTables(block);
  }
}

void PrintCsv(const plugin::Registry& registry, const cont::TimeSeries& series,
              const plugin::WriteOptions& options) {
  std::ifstream text;
  {
    // A format writes to a file. That is gone, but still open, before a closed pipe can end the program.
    const ScratchFolder folder;
    const std::string path = folder.GetPath() + "/output.csv";
    for (const std::string& loss : converters::WriteFile(registry, series, path, options))
      Tell("warning", loss.starts_with(path) ? "CSV" + loss.substr(path.size()) : loss);
    text.open(path, std::ios::binary);
  }
  for (std::string part(1 << 16, 0); text.read(part.data(), std::ssize(part)).gcount() > 0;)
    Print({part.data(), static_cast<std::size_t>(text.gcount())});
}

}  // namespace vizlet::cli
