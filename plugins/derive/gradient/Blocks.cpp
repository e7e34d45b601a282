// Gives blocks that touch the gradient that they would have as one mesh, and chooses each mesh's method.
#include "Derive.h"
#include "gradient/Steps.h"

namespace vizlet::derive {
namespace {

using cont::DataSet;
using cont::Field;
using cont::UnknownArrayHandle;
using Gradients = std::vector<UnknownArrayHandle>;

bool IsWholeGrid(const DataSet& mesh) {
  return mesh.GetCellSet().GetGridDimension() > 0 && mesh.GetNumberOfCells() > 0 &&
         mesh.GetNumberOfPoints() > 1 &&
         cont::FindVisibleCells(mesh, cont::HiddenCellBit).GetNumberOfValues() == 0;
}

/// The greatest finite size of any of a field's numbers.
Float64 FindLargest(const Field& field) {
  Float64 largest = 0;
  for (const Range& range : cont::ComputeRanges(field.GetData())) {
    if (range.IsNonEmpty()) largest = Max(largest, Max(-range.Min, range.Max));
  }
  return largest;
}

/// Whether two values of a point field at one place differ by more than the rounding of a calculation, which
/// near 0 goes by the field's `largest` number.
bool IsJump(const AnyVec& a, const AnyVec& b, Float64 largest) {
  const auto isSame = [&](Float64 x, Float64 y) { return Abs(x - y) <= 1e-12 * Max(Abs(x), 1e-2 * largest); };
  return !std::equal(begin(a), end(a), begin(b), isSame);
}

/// The mesh welded, if it is discontinuous but its point field is not. A collective.
std::optional<cont::Welded> WeldIfSmooth(const DataSet& mesh, const Field& field) {
  std::optional<cont::Welded> welded = cont::Weld(mesh);
  const Float64 largest = comm::AllReduce(FindLargest(field), std::ranges::max);
  bool hasJump = false;
  if (welded) {
    const auto values = cont::ReadAs<AnyVec>(field).ReadPortal();
    for (Id point = 0; const Id standIn : welded->StandIns.ReadSpan())
      hasJump |= IsJump(values.Get(point++), values.Get(standIn), largest);
  }
  return comm::AllReduce(hasJump, std::logical_or()) ? std::nullopt : welded;
}

/// Of cell fields. Gives nothing if no blocks touch.
Gradients DifferentiateJoined(std::vector<DataSet> blocks, const std::vector<Field>& fields) {
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    blocks[i].RemoveFields(std::not_fn(DescribesMesh));
    blocks[i].AddCellField("values", fields[i].GetData().ConvertTo(cont::ScalarType::Float64));
  }
  const std::optional<cont::JoinedBlocks> joined = cont::JoinBlocks(blocks);
  if (!joined) return {};
  const UnknownArrayHandle all = DifferentiateCellField(joined->Mesh, joined->Mesh.GetCellField("values"));
  Gradients gradients;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto standIns =
        cont::make_ArrayHandleView(joined->StandIns, joined->Starts[i].Points, blocks[i].GetNumberOfPoints());
    const UnknownArrayHandle own = cont::Gather(all, cont::Snapshot(standIns));
    const cont::ScalarType type = fields[i].GetComponentType();
    gradients.push_back(type == cont::ScalarType::Float32 ? own.ConvertTo(type) : own);
  }
  return gradients;
}

/// Where the blocks that meet at a point agree on the field, each gets the mean gradient of all their cells.
void AverageAtSeams(const std::vector<DataSet>& blocks, const std::vector<Field>& fields,
                    Gradients& gradients) {
  struct Meeting {
    AnyVec Value;
    std::vector<Float64> Sums;
    Float64 Cells = 0;
    bool HasJump = false;
  };
  const std::vector<cont::BlockSeam> seams = cont::FindBlockSeams(blocks);
  Float64 largest = 0;
  for (std::size_t i = 0; i < seams.size(); ++i) largest = Max(largest, FindLargest(fields[i]));
  std::vector<Meeting> meetings;
  for (std::size_t i = 0; i < seams.size(); ++i) {
    if (seams[i].Points.empty()) continue;
    const auto values = cont::ReadAs<AnyVec>(fields[i]).ReadPortal();
    const auto slopes = cont::ReadAs<AnyVec>(gradients[i]).ReadPortal();
    for (std::size_t at = 0; at < seams[i].Points.size(); ++at) {
      meetings.resize(std::max(meetings.size(), static_cast<std::size_t>(seams[i].Places[at] + 1)));
      Meeting& meeting = meetings.data()[seams[i].Places[at]];
      const Id point = seams[i].Points[at];
      const auto cells = static_cast<Float64>(seams[i].CellCounts[at]);
      if (cells == 0) continue;
      if (meeting.Cells == 0) meeting = {values.Get(point), std::vector<Float64>(slopes.Width)};
      meeting.HasJump |= IsJump(values.Get(point), meeting.Value, largest);
      for (Id k = 0; Float64 & sum : meeting.Sums) sum += cells * slopes.Get(point)[k++];
      meeting.Cells += cells;
    }
  }
  for (std::size_t i = 0; i < seams.size(); ++i) {
    if (seams[i].Points.empty()) continue;
    const auto changed = cont::ChangeAs<AnyVec>(gradients[i]);
    const auto slopes = changed.WritePortal();
    for (std::size_t at = 0; at < seams[i].Points.size(); ++at) {
      const Meeting& meeting = meetings.data()[seams[i].Places[at]];
      if (meeting.HasJump || meeting.Cells == 0) continue;
      const exec::ArrayPortalBasic sums(meeting.Sums.data(), slopes.Width);
      slopes.Set(seams[i].Points[at], VecFromPortal(sums, slopes.Width) / meeting.Cells);
    }
    gradients[i] = changed;
  }
}

}  // namespace

bool HasStraightAxes(const DataSet& mesh) {
  return IsWholeGrid(mesh) && mesh.GetCoordinateSystem().GetKind() != cont::CoordinatesKind::Explicit;
}

UnknownArrayHandle DifferentiatePointField(const DataSet& mesh, const Field& field) {
  if (!IsWholeGrid(mesh)) return DifferentiateOnCells(mesh, field);
  return HasStraightAxes(mesh) ? DifferentiateOnAxes(mesh, field, false)
                               : DifferentiateOnCurvedGrid(mesh, field);
}

Gradients DifferentiateBlocks(const std::vector<DataSet>& blocks, const std::vector<Field>& fields) {
  for (const DataSet& mesh : blocks) {
    // The other slabs of a blanked grid would have to go by their cells too.
    if (mesh.GetCellSet().GetGridDimension() > 0 && !IsWholeGrid(mesh)) comm::AskForWhole(mesh);
  }
  Gradients gradients;
  if (fields[0].IsCellField()) {
    if (blocks.size() > 1) gradients = DifferentiateJoined(blocks, fields);
    for (std::size_t i = gradients.size(); i < blocks.size(); ++i)
      gradients.push_back(DifferentiateCellField(blocks[i], fields[i]));
    return gradients;
  }
  std::vector<DataSet> smooth = blocks;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const DataSet& mesh = blocks[i];
    const std::optional<cont::Welded> welded = mesh.HasJumps() ? WeldIfSmooth(mesh, fields[i]) : std::nullopt;
    gradients.push_back(welded ? cont::Gather(DifferentiateOnCells(welded->Mesh, fields[i]), welded->StandIns)
                               : DifferentiatePointField(mesh, fields[i]));
    // Where a field jumps, each cell keeps its own gradient.
    if (mesh.HasJumps() && !welded) smooth[i] = {};
  }
  AverageAtSeams(smooth, fields, gradients);
  return gradients;
}

}  // namespace vizlet::derive
