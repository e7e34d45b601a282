// Each block is averaged by itself, and so keeps its fast way. At a seam the blocks' means are then weighted
// by how many cells each stands for.
#include <vizlet/plugin/detail/MeansOfBlocks.h>

#include <vizlet/cont/Append.h>
#include <vizlet/cont/Average.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/data/detail/Memo.h>

namespace vizlet::plugin::detail {
namespace {

cont::UnknownArrayHandle RememberMeans(const cont::Field& cellField, const cont::DataSet& mesh) {
  cont::detail::MemoKey key{"mean at points",
                            {static_cast<Float64>(mesh.GetNumberOfPoints()), mesh.HasJumps() ? 1.0 : 0}};
  key.Add(cellField.GetData());
  if (mesh.HasJumps()) key.Add(mesh.GetCoordinateSystem().GetData());
  for (const auto place : {cont::Field::Association::Points, cont::Field::Association::Cells})
    key.Add(mesh.GetGhostFlags(place));
  return mesh.GetCellSet().GetMemo().Remember(
      key, [&] { return worklet::AverageOntoPoints(cellField, mesh).GetData(); });
}

}  // namespace

MeansOfBlocks::MeansOfBlocks(std::vector<cont::DataSet> blocks)
    : blocks_(std::move(blocks)), seams_(cont::FindBlockSeams(blocks_)) {
  for (std::size_t block = 0; block < seams_.size(); ++block) {
    if (!seams_[block].Points.empty()) byCells_.emplace(blocks_[block].GetCellSet().GetIdentity(), block);
  }
}

const cont::BlockSeam* MeansOfBlocks::FindSeam(const cont::Field& cellField,
                                               const cont::DataSet& mesh) const {
  for (auto [entry, end] = byCells_.equal_range(mesh.GetCellSet().GetIdentity()); entry != end; ++entry) {
    const cont::DataSet& block = blocks_[entry->second];
    const cont::Field* own = block.FindField(cellField.GetName(), cont::Field::Association::Cells);
    const auto placeIn = [point = seams_[entry->second].Points[0]](const cont::DataSet& data) {
      return data.GetCoordinateSystem().GetPoints().ReadPortal().Get(point);
    };
    if (own != nullptr && placeIn(block) == placeIn(mesh) &&
        cont::HaveSameValues(own->GetData(), cellField.GetData()))
      return &seams_[entry->second];
  }
  return nullptr;
}

const std::vector<Float64>& MeansOfBlocks::GetSums(const cont::Field& cellField) {
  const auto [entry, isNew] = sums_.try_emplace({cellField.GetName(), cellField.GetNumberOfComponents()});
  std::vector<Float64>& sums = entry->second;
  const auto width = static_cast<std::size_t>(cellField.GetNumberOfComponents());
  for (std::size_t block = 0; isNew && block < seams_.size(); ++block) {
    const cont::BlockSeam& seam = seams_[block];
    const cont::Field* own = blocks_[block].FindField(cellField.GetName(), cont::Field::Association::Cells);
    if (seam.Points.empty() || own == nullptr || !cont::IsNumeric(own->GetComponentType()) ||
        own->GetNumberOfComponents() != cellField.GetNumberOfComponents())
      continue;
    const auto means =
        cont::Gather(RememberMeans(*own, blocks_[block]), cont::make_ArrayHandle(seam.Points, CopyFlag::On))
            .ConvertTo(cont::ScalarType::Float64)
            .GetComponents<Float64>();
    const std::span<const Float64> mean = means.ReadSpan();
    for (std::size_t at = 0; at < seam.Points.size(); ++at) {
      const std::size_t first = static_cast<std::size_t>(seam.Places[at]) * (width + 1);
      if (first >= sums.size()) sums.resize(first + width + 1);
      if (seam.CellCounts[at] == 0) continue;
      const auto count = static_cast<Float64>(seam.CellCounts[at]);
      for (std::size_t i = 0; i < width; ++i) sums[first + i] += count * mean[at * width + i];
      sums[first + width] += count;
    }
  }
  return sums;
}

cont::Field MeansOfBlocks::Get(const cont::Field& cellField, const cont::DataSet& mesh) {
  cont::UnknownArrayHandle means = RememberMeans(cellField, mesh);
  if (const cont::BlockSeam* seam = FindSeam(cellField, mesh)) {
    const std::vector<Float64>& sums = GetSums(cellField);
    const auto width = static_cast<std::size_t>(cellField.GetNumberOfComponents());
    const auto mend = [&]<typename T>(const cont::ArrayHandle<T>& values) {
      const std::span<T> value = values.WriteSpan();
      for (std::size_t at = 0; at < seam->Points.size(); ++at) {
        const Float64* const sum = &sums[static_cast<std::size_t>(seam->Places[at]) * (width + 1)];
        for (std::size_t i = 0; i < width && sum[width] > 0; ++i)
          value[static_cast<std::size_t>(seam->Points[at]) * width + i] = static_cast<T>(sum[i] / sum[width]);
      }
      means = {means.GetComponentType(), means.GetNumberOfComponents(), values.GetStorage().GetBuffer()};
    };
    means.GetComponentType() == cont::ScalarType::Float32
        ? mend(cont::Snapshot(means.GetComponents<Float32>()))
        : mend(cont::Snapshot(means.GetComponents<Float64>()));
  }
  return cellField.WithData(means, cont::Field::Association::Points);
}

}  // namespace vizlet::plugin::detail
