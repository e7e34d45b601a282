#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

namespace vizlet::test {

/// The numbers under one heading of a CSV text that has no quotes.
inline std::vector<double> CsvColumn(const std::string& text, const std::string& heading) {
  std::istringstream lines(text);
  std::vector<std::string> headings;
  std::vector<double> column;
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> cells;
    std::istringstream row(line.substr(0, line.find('\r')));
    for (std::string cell; std::getline(row, cell, ',');) cells.push_back(cell);
    if (headings.empty()) {
      headings = cells;
    } else {
      const auto place = std::find(headings.begin(), headings.end(), heading) - headings.begin();
      column.push_back(std::stod(cells.at(static_cast<std::size_t>(place))));
    }
  }
  return column;
}

}  // namespace vizlet::test
