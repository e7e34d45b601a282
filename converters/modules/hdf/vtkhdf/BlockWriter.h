#pragma once

#include "converters/build/Cells.h"
#include "converters/modules/hdf/vtkhdf/FieldWriter.h"

namespace vizlet::converters::detail::vtkhdf {

/// Writes one data set into the group at `path`, step by step. Cells, or points, that equal those of the step
/// before are not stored again.
class BlockWriter {
public:
  BlockWriter(Attempt& attempt, const NodePlan& plan, const std::string& path);

  /// Null for a step that lacks the block.
  void AddStep(const DataSet* data);
  void Finish();

private:
  void AddGridStep(const DataSet& data, bool keepsPoints);
  void AddMeshStep(const DataSet& data, bool keepsPoints);

  void AddCells(const DataSet& part);
  void AddLists(const std::string& group, const ListNames& names, const Lists& lists);
  std::vector<std::string> GetCellGroups() const;

  Attempt& attempt_;
  const NodePlan& plan_;
  Store store_;
  FieldWriter fields_;
  /// The mesh of the step before, and the rows of `Steps` that say where it is.
  std::optional<DataSet> last_;
  std::map<std::string, std::vector<Id>> offsets_;
  Id parts_ = 0;
};

}  // namespace vizlet::converters::detail::vtkhdf
