// The records of a CalculiX .frd file. Their numbers stand in fixed columns, and so may touch.
#pragma once

#include "converters/modules/elements/ElementMesh.h"
#include "converters/modules/elements/Labels.h"
#include "converters/modules/elements/Pace.h"
#include "converters/text/Scanner.h"

namespace vizlet::converters::detail {

/// The records under one header: nodes, elements or results.
struct FrdBlock {
  enum Form { Short, Long, Floats, Doubles };

  Form Stored = Short;
  /// As the header gives it. Text may leave it at 0.
  Id Count = 0;
  std::string_view Records = {};

  bool IsBinary() const { return Stored >= Floats; }
};

/// The text in some columns of a line, from 0, without blanks at its ends.
inline std::string_view GetColumns(std::string_view line, std::size_t first, std::size_t count = -1U) {
  return TrimBlanks(line.substr(std::min(first, line.size()), count));
}

/// Throws for a type that is not one of the format's.
const ElementType& GetFrdType(Id number);

/// Takes the records of a block that has `values` numbers for each node, or of elements if that is 0.
void TakeFrdRecords(const InputFile& file, Scanner& text, FrdBlock& block, Id values);

/// Calls `visit(node, values)` for each record of a block of nodes or results.
void ForEachFrdNode(const InputFile& file, const FrdBlock& block, Id values,
                    const std::function<void(Id node, const Float64* values)>& visit);

struct FrdLabels {
  /// One for each element.
  std::vector<Int32> Groups;
  std::vector<Int32> Materials;
  NumbersOfNames MaterialNames;
};

/// Adds a block's elements to a mesh and its labels.
void ReadFrdElements(const InputFile& file, const FrdBlock& block, ElementMesh& mesh, FrdLabels& labels);

}  // namespace vizlet::converters::detail
