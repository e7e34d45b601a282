#pragma once

#include "converters/build/Cells.h"
#include "converters/modules/elements/ElementType.h"
#include "converters/modules/elements/Numbering.h"

namespace vizlet::converters::detail {

/// A mesh whose nodes and elements have numbers of their own, and may come in any order.
struct ElementMesh {
  std::vector<Vec3f_64> Places;
  std::vector<Id> NodeNumbers;
  Numbering Nodes;
  std::vector<UInt8> Shapes;
  /// As `Lists`, and in the width that the data set will have, so that it can take them as they are.
  struct {
    std::vector<Int32> Offsets = {0};
    std::vector<Int32> Items;
  } Cells;
  std::vector<Id> ElementNumbers;

  Id CountNodes() const { return std::ssize(Places); }
  Id CountCells() const { return std::ssize(Shapes); }
  std::span<const Int32> GetNodes(Id cell) const {
    return {Cells.Items.begin() + Cells.Offsets[AsSize(cell)],
            Cells.Items.begin() + Cells.Offsets[AsSize(cell) + 1]};
  }

  /// Make room for more, whose count has been checked against the file's length.
  void ExpectNodes(Id count);
  void ExpectElements(Id count, Id nodesOfEach);

  /// A number may come again at the same place, or anywhere if it `mayMove`.
  void AddNode(Id number, const Vec3f_64& place, bool mayMove = false);

  /// Each record is an element's number, and those of its nodes in the file's order. Throws for a node that
  /// has not been added.
  void AddElements(const ElementType& type, std::span<const Id> records);

  /// For an element that may come before its nodes: its `Items` are their numbers until `FindNodes`.
  void AddElementWithNumbers(Id number, const ElementType& type, const Id* nodes);
  /// Throws for a number that is no node's, unless `findOther` has an index for it.
  void FindNodes(const std::function<Id(Id number)>& findOther = {});

  /// Removes each cell that `mayRepeat` and has the shape and nodes of an earlier one that may. Gives the new
  /// index of every cell, or of the one that it repeats.
  std::vector<Id> RemoveRepeats(const std::function<bool(Id cell)>& mayRepeat);

  /// Adds a mesh whose nodes have been found. `Nodes` does not get its numbers.
  void Append(const ElementMesh& other);

  /// The points and cells, with their numbers as `node_id` and `element_id`. With `separates`, each of the
  /// cells' `Items` is a point of its own. Only `Nodes` is left.
  DataSet TakeDataSet(bool separates = false);
};

/// Faulting in small pages would be most of the time that a binary file takes.
void AskForHugePages(void* start, std::size_t bytes);

/// Room for many small additions must grow as it does for `push_back`.
template <std::copyable T>
void ReserveMore(std::vector<T>& values, Id more) {
  const std::size_t needed = values.size() + AsSize(more);
  if (needed <= values.capacity()) return;
  values.reserve(std::max(needed, 2 * values.capacity()));
  AskForHugePages(values.data(), values.capacity() * sizeof(T));
}

/// `count` values that are all NaN.
NewArray MakeMissingValues(Id count, Id components);

}  // namespace vizlet::converters::detail
