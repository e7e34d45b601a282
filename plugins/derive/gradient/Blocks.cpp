// Gives blocks that touch the gradient that they would have as one mesh, and chooses each mesh's method.
#include <vizlet/comm/Layers.h>
#include <vizlet/comm/Ranks.h>
#include <vizlet/cont/BlockSeams.h>
#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/Weld.h>
#include <vizlet/cont/array/ArrayHandleAnyFloats.h>
#include <vizlet/cont/array/ArrayHandleView.h>
#include <vizlet/cont/array/ArrayRange.h>
#include <vizlet/cont/data/PointShares.h>
#include <vizlet/vizlet.h>

#include "gradient/Steps.h"

namespace vizlet::derive {
namespace {

using cont::DataSet;
using cont::Field;
using cont::UnknownArrayHandle;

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
/// near 0 goes by the field's `largest` value.
bool IsJump(Float64 a, Float64 b, Float64 largest) {
  return !(Abs(a - b) <= 1e-12 * Max(Abs(a), 1e-2 * largest));
}

/// The mesh welded, if it is discontinuous but its point field is not. A collective.
std::optional<cont::Welded> WeldIfSmooth(const DataSet& mesh, const Field& field) {
  std::optional<cont::Welded> welded = cont::Weld(mesh);
  const Float64 largest = comm::AllReduce(FindLargest(field), std::ranges::max);
  bool hasJump = false;
  if (welded) {
    const cont::ArrayHandleAnyNumbers valueArray(field.GetData());
    const auto values = valueArray.ReadPortal();
    const Id components = field.GetNumberOfComponents();
    for (Id at = 0; const Id standIn : welded->StandIns.ReadSpan()) {
      for (Id k = 0; k < components; ++k)
        hasJump |= IsJump(values.Get(at++), values.Get(standIn * components + k), largest);
    }
  }
  return comm::AllReduce(hasJump, std::logical_or()) ? std::nullopt : welded;
}

/// Some of the blocks, which can be worked on together, and their places among all.
struct BlockGroup {
  std::vector<DataSet> Meshes;
  std::vector<std::size_t> Indices;
};

/// The mesh with no fields but those that shape it, and `field` in double precision under a name of its own.
constexpr const char* SoleFieldName = "values";
DataSet WithSoleField(DataSet mesh, const Field& field) {
  mesh.RemoveFields([](const Field& other) {
    return other.GetName() != cont::GhostFieldName && other.GetName() != "HigherOrderDegrees" &&
           !other.HasRole(cont::FieldRole::HigherOrderDegrees);
  });
  mesh.AddCellField(SoleFieldName, field.GetData().ConvertTo(cont::ScalarType::Float64));
  return mesh;
}

/// Returns false, having done nothing, if no blocks touch.
bool DifferentiateJoined(const BlockGroup& group, const std::vector<Field>& fields,
                         std::vector<UnknownArrayHandle>& gradients) {
  std::vector<DataSet> parts;
  for (std::size_t i = 0; i < group.Indices.size(); ++i)
    parts.push_back(WithSoleField(group.Meshes[i], fields[group.Indices[i]]));
  const std::optional<cont::JoinedBlocks> joined = cont::JoinBlocks(parts);
  if (!joined) return false;
  const UnknownArrayHandle all =
      DifferentiateCellField(joined->Mesh, joined->Mesh.GetCellField(SoleFieldName));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto standIns =
        cont::make_ArrayHandleView(joined->StandIns, joined->Starts[i].Points, parts[i].GetNumberOfPoints());
    const bool isSingle = fields[group.Indices[i]].GetComponentType() == cont::ScalarType::Float32;
    gradients[group.Indices[i]] =
        cont::Gather(all, cont::Snapshot(standIns))
            .ConvertTo(isSingle ? cont::ScalarType::Float32 : cont::ScalarType::Float64);
  }
  return true;
}

/// Where the blocks that meet at a point agree on the field, each gets the mean gradient of all their cells.
void AverageAtSeams(const BlockGroup& group, const std::vector<Field>& fields,
                    std::vector<UnknownArrayHandle>& gradients) {
  struct Meeting {
    std::vector<Float64> Values;
    std::vector<Float64> Sums;
    Float64 Cells = 0;
    bool HasJump = false;
  };
  const std::vector<cont::BlockSeam> seams = cont::FindBlockSeams(group.Meshes);
  const Id components = fields[group.Indices[0]].GetNumberOfComponents();
  Float64 largest = 0;
  for (std::size_t i = 0; i < seams.size(); ++i)
    largest = Max(largest, FindLargest(fields[group.Indices[i]]));
  std::vector<Meeting> meetings;
  for (std::size_t i = 0; i < seams.size(); ++i) {
    const cont::ArrayHandleAnyNumbers valueArray(fields[group.Indices[i]].GetData());
    const cont::ArrayHandleAnyNumbers slopeArray(gradients[group.Indices[i]]);
    const auto values = valueArray.ReadPortal();
    const auto slopes = slopeArray.ReadPortal();
    for (std::size_t at = 0; at < seams[i].Points.size(); ++at) {
      const auto place = static_cast<std::size_t>(seams[i].Places[at]);
      meetings.resize(std::max(meetings.size(), place + 1));
      Meeting& meeting = meetings[place];
      const Id first = seams[i].Points[at] * components;
      const auto cells = static_cast<Float64>(seams[i].CellCounts[at]);
      if (cells == 0) continue;
      meeting.Sums.resize(static_cast<std::size_t>(3 * components));
      for (Id k = 0; k < components; ++k) {
        const Float64 value = values.Get(first + k);
        if (meeting.Cells == 0) meeting.Values.push_back(value);
        meeting.HasJump |= IsJump(value, meeting.Values.data()[k], largest);
      }
      for (Id k = 3 * first; Float64 & sum : meeting.Sums) sum += cells * slopes.Get(k++);
      meeting.Cells += cells;
    }
  }
  for (std::size_t i = 0; i < seams.size(); ++i) {
    if (seams[i].Points.empty()) continue;
    UnknownArrayHandle& own = gradients[group.Indices[i]];
    const cont::Buffer bytes = own.GetBuffer();
    cont::Token token;
    const exec::ArrayPortalAnyFloats slopes{bytes.Write(cont::DeviceAdapterTagSerial{}, token),
                                            3 * components * own.GetNumberOfValues(),
                                            own.GetComponentType() == cont::ScalarType::Float32};
    for (std::size_t at = 0; at < seams[i].Points.size(); ++at) {
      const Meeting& meeting = meetings.data()[seams[i].Places[at]];
      if (meeting.HasJump) continue;
      for (Id k = 3 * components * seams[i].Points[at]; const Float64 sum : meeting.Sums)
        slopes.Set(k++, sum / meeting.Cells);
    }
    token.DetachFromAll();
    own = {own.GetComponentType(), own.GetNumberOfComponents(), bytes};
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

std::vector<UnknownArrayHandle> DifferentiateBlocks(const std::vector<DataSet>& blocks,
                                                    const std::vector<Field>& fields) {
  comm::AskForTouchingBlocks();
  std::vector<UnknownArrayHandle> gradients(blocks.size());
  std::map<std::pair<bool, IdComponent>, BlockGroup> groups;
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    const DataSet& mesh = blocks[block];
    const Field& field = fields[block];
    // The other slabs of a blanked grid would have to go by their cells too.
    if (mesh.GetCellSet().GetGridDimension() > 0 && !IsWholeGrid(mesh)) comm::AskForWhole(mesh);
    if (field.IsPointField()) {
      const std::optional<cont::Welded> welded = mesh.HasJumps() ? WeldIfSmooth(mesh, field) : std::nullopt;
      gradients[block] = welded ? cont::Gather(DifferentiateOnCells(welded->Mesh, field), welded->StandIns)
                                : DifferentiatePointField(mesh, field);
      // Where a field jumps, each cell keeps its own gradient.
      if (mesh.HasJumps() && !welded) continue;
    }
    BlockGroup& group = groups[{field.IsPointField(), field.GetNumberOfComponents()}];
    group.Meshes.push_back(mesh);
    group.Indices.push_back(block);
  }
  for (const auto& [kind, group] : groups) {
    if (kind.first) {
      AverageAtSeams(group, fields, gradients);
    } else if (group.Indices.size() == 1 || !DifferentiateJoined(group, fields, gradients)) {
      for (const std::size_t block : group.Indices)
        gradients[block] = DifferentiateCellField(blocks[block], fields[block]);
    }
  }
  return gradients;
}

}  // namespace vizlet::derive
