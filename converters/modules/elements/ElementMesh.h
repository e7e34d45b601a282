#pragma once

#include "converters/build/Cells.h"
#include "converters/modules/elements/ElementType.h"
#include "converters/modules/elements/Numbering.h"

namespace vizlet::converters::detail {

/// A mesh whose nodes and elements have numbers of their own, and may come in any order.
struct ElementMesh {
  LongVector<Vec3f_64> Places;
  LongVector<Id> NodeNumbers;
  Numbering Nodes;
  LongVector<UInt8> Shapes;
  /// As `Lists`, and in the width that the data set will have, so that it can take them as they are.
  struct {
    LongVector<Int32> Offsets = {0};
    LongVector<Int32> Items;
  } Cells;
  LongVector<Id> ElementNumbers;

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
  /// Does as `AddElements` on all threads, with records as they lie in a file.
  void AddStoredElements(const ElementType& type, std::string_view records, Stored stored);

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

private:
  /// Adds `count` cells whose nodes and numbers are unset, and gives the index of the first.
  std::size_t AddUnsetElements(const ElementType& type, std::size_t count);
  /// Sets some of the last cells, which are all of this type, from the cell `first` on.
  void SetElements(const ElementType& type, std::size_t first, std::span<const Id> records);
};

/// `count` values that are all NaN.
NewArray MakeMissingValues(Id count, Id components);

}  // namespace vizlet::converters::detail
