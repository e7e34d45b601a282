#pragma once

#include "converters/modules/hdf/vtkhdf/Store.h"

namespace vizlet::converters::detail::vtkhdf {

/// Writes the fields of a block or a group, step by step.
class FieldWriter {
public:
  /// The fields go to `store`, or to a group outside /VTKHDF where VTK would fail on them. `owner` is the
  /// path of the block or the group, and of the groups only the root has a store.
  FieldWriter(Attempt& attempt, const NodePlan& plan, std::string owner, Store* store);

  /// Starts a step whose partitions, or the first of them, have `fields`.
  void StartStep(std::span<const Field> fields);
  /// Adds the values of one partition, which has `counts` points, cells and rows.
  void AddPart(std::span<const Field> fields, const std::array<Id, 3>& counts);

  /// Writes what describes the arrays. The block's store must be finished first.
  void Finish();

private:
  struct Column {
    const FieldPlan* Plan;
    Store* Home;
    /// Without and with its group.
    std::string Name;
    std::string Path;
    std::vector<Int8> Types = {};
  };

  std::vector<const Field*> Match(std::span<const Field> fields) const;
  UnknownArrayHandle GetValues(const Column& column, const Field* field, Id count) const;
  void Label(const Column& column) const;

  Attempt& attempt_;
  const NodePlan& plan_;
  std::string owner_;
  std::unique_ptr<Store> aside_;
  std::vector<Column> columns_;
};

/// The shape of one step's values on a grid, as VTK reads it. A field leaves the flat axes out; the points,
/// which have no `place`, do not.
h5::Shape GetGridShape(const Attempt& attempt, const cont::GridExtent& extent, std::optional<Place> place,
                       Id components);

}  // namespace vizlet::converters::detail::vtkhdf
