#pragma once

#include <optional>

#include <vizlet/cont/data/DataSet.h>
#include <vizlet/core/RangeId.h>

namespace vizlet::pipeline::detail {

/// Makes one mesh of what a filter has cut from consecutive slabs that overlap.
class JoinedCuts {
public:
  /// A slab with a cell field by which `Add` tells the cuts of its `own` layers, which are counted from the
  /// slab's first. It has a layer or more beyond those wherever the volume does.
  static cont::DataSet Mark(cont::DataSet slab, const RangeId& own);

  /// Takes the result for the next marked slab. A slab whose result has no cells may be left out.
  void Add(const cont::DataSet& cut);
  /// The whole result. Each part is freed as it is copied, so that the result is never held twice.
  cont::DataSet Finish();

private:
  /// A corner of the last part's cells, whose point is that of a corner in the next slab's first layer.
  struct Open {
    Id Corner;
    std::size_t InNextLayer;
  };

  void Close(const std::vector<Int32>& firstLayer);

  /// The form of the result: the first cut that has cells, without its values.
  std::optional<cont::DataSet> model_;
  std::vector<cont::Field> fields_;
  UInt8 shape_ = 0;
  IdComponent corners_ = 0;

  Id pointCount_ = 0;
  std::vector<cont::UnknownArrayHandle> points_;
  std::vector<cont::UnknownArrayHandle> connectivity_;
  /// For each of `fields_`.
  std::vector<std::vector<cont::UnknownArrayHandle>> values_;
  std::vector<Open> open_;
  std::size_t cornersInNextLayer_ = 0;
};

}  // namespace vizlet::pipeline::detail
