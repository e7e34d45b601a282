#pragma once

#include <vector>

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// A flat list of data sets. A wrong index throws `ErrorBadValue`.
class VIZLET_EXPORT PartitionedDataSet {
public:
  PartitionedDataSet() = default;
  PartitionedDataSet(const DataSet& partition) : partitions_{partition} {}
  explicit PartitionedDataSet(std::vector<DataSet> partitions) : partitions_(std::move(partitions)) {}

  Id GetNumberOfPartitions() const { return std::ssize(partitions_); }
  const DataSet& GetPartition(Id index) const;
  const std::vector<DataSet>& GetPartitions() const { return partitions_; }
  auto begin() const { return partitions_.begin(); }
  auto end() const { return partitions_.end(); }
  auto begin() { return partitions_.begin(); }
  auto end() { return partitions_.end(); }

  void AppendPartition(const DataSet& partition) { partitions_.push_back(partition); }
  void AppendPartitions(const std::vector<DataSet>& partitions);
  void InsertPartition(Id index, const DataSet& partition);
  void ReplacePartition(Id index, const DataSet& partition);

  /// Prints each partition's summary.
  void PrintSummary(std::ostream& out) const;

private:
  std::vector<DataSet> partitions_;
};

/// The box around the points of one data set, or of all the partitions.
VIZLET_EXPORT Bounds BoundsCompute(const PartitionedDataSet& data);

/// The finite range of each component of a field, over the partitions that have it. Empty if none has.
VIZLET_EXPORT ArrayHandle<Range> FieldRangeCompute(const PartitionedDataSet& data, const std::string& name,
                                                   Field::Association association = Field::Association::Any);

}  // namespace vizlet::cont
