#include <vizlet/viskores/PartitionedDataSet.h>

#include <ostream>

#include <fmt/core.h>

#include <vizlet/cont/array/ArrayRange.h>

namespace vizlet::cont {
namespace {

Id CheckedPartition(Id index, Id last) {
  if (index >= 0 && index <= last) return index;
  throw ErrorBadValue(fmt::format("there is no partition {}; the indices run from 0 to {}", index, last));
}

}  // namespace

const DataSet& PartitionedDataSet::GetPartition(Id index) const {
  return begin()[CheckedPartition(index, GetNumberOfPartitions() - 1)];
}

void PartitionedDataSet::AppendPartitions(const std::vector<DataSet>& partitions) {
  partitions_.insert(end(), partitions.begin(), partitions.end());
}

void PartitionedDataSet::InsertPartition(Id index, const DataSet& partition) {
  partitions_.insert(begin() + CheckedPartition(index, GetNumberOfPartitions()), partition);
}

void PartitionedDataSet::ReplacePartition(Id index, const DataSet& partition) {
  begin()[CheckedPartition(index, GetNumberOfPartitions() - 1)] = partition;
}

void PartitionedDataSet::PrintSummary(std::ostream& out) const {
  for (Id index = 0; const DataSet& partition : partitions_)
    partition.PrintSummary(out << "Partition " << index++ << ":\n");
}

Bounds BoundsCompute(const PartitionedDataSet& data) {
  Bounds bounds;
  for (const DataSet& partition : data) {
    if (partition.GetNumberOfCoordinateSystems() > 0)
      bounds.Include(partition.GetCoordinateSystem().GetBounds());
  }
  return bounds;
}

ArrayHandle<Range> FieldRangeCompute(const PartitionedDataSet& data, const std::string& name,
                                     Field::Association association) {
  std::vector<Range> ranges;
  for (const DataSet& partition : data) {
    const Field* field = partition.FindField(name, association);
    if (field == nullptr) continue;
    const std::vector<Range> own = ComputeRanges(field->GetData());
    if (ranges.size() < own.size()) ranges.resize(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) ranges[i].Include(own[i]);
  }
  return make_ArrayHandleMove(std::move(ranges));
}

}  // namespace vizlet::cont
