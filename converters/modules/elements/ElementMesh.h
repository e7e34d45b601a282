#pragma once

#include "converters/build/Cells.h"
#include "converters/modules/elements/ElementType.h"
#include "converters/modules/elements/Numbering.h"

namespace vizlet::converters::detail {

/// A mesh whose nodes and elements have numbers of their own, and may come in any order. The `Items` of its
/// cells are node numbers until `FindNodes` makes indices of them.
struct ElementMesh {
  std::vector<Vec3f_64> Places;
  std::vector<Id> NodeNumbers;
  Numbering Nodes;
  std::vector<UInt8> Shapes;
  ListsBuilder Cells;
  std::vector<Id> ElementNumbers;

  Id CountNodes() const { return std::ssize(Places); }
  Id CountCells() const { return std::ssize(Shapes); }
  std::span<const Id> GetNodes(Id cell) const {
    return {Cells.Items.begin() + Cells.Offsets[AsSize(cell)],
            Cells.Items.begin() + Cells.Offsets[AsSize(cell) + 1]};
  }

  /// Make room for more, whose count has been checked against the file's length.
  void ExpectNodes(Id count);
  void ExpectElements(Id count, Id nodesOfEach);

  /// A number may come again at the same place, or anywhere if it `mayMove`.
  void AddNode(Id number, const Vec3f_64& place, bool mayMove = false);

  /// `nodes` are in the file's order.
  void AddElement(Id number, const ElementType& type, const Id* nodes) {
    for (const std::size_t node : type.Order) Cells.Items.push_back(nodes[node]);
    Cells.EndList();
    Shapes.push_back(type.Shape);
    ElementNumbers.push_back(number);
  }

  /// Throws for a number that is no node's, unless `findOther` has an index for it.
  void FindNodes(const std::function<Id(Id number)>& findOther = {});

  /// Removes each cell that `mayRepeat` and has the shape and nodes of an earlier one that may. Gives the new
  /// index of every cell, or of the one that it repeats.
  std::vector<Id> RemoveRepeats(const std::function<bool(Id cell)>& mayRepeat);

  /// Adds a mesh whose nodes have been found. `Nodes` does not get its numbers.
  void Append(const ElementMesh& other);

  /// The points and cells, with their numbers as `node_id` and `element_id`. With `separates`, each of the
  /// cells' `Items` is a point of its own.
  DataSet MakeDataSet(bool separates = false) const;
};

/// `count` values that are all NaN.
NewArray MakeMissingValues(Id count, Id components);

}  // namespace vizlet::converters::detail
