// Each slab is cut with a margin, so the layer after a seam is cut twice, into the same cells in the same
// order. That says which points of two slabs are one, corner by corner, and no coordinates are compared. A
// point on a seam goes to the later slab, which is where it comes in the cut of the whole grid.
#include <vizlet/pipeline/detail/JoinedCuts.h>

#include <algorithm>
#include <cstring>

#include <vizlet/cont/MapFields.h>
#include <vizlet/cont/Subset.h>
#include <vizlet/cont/array/ArrayHandleTransform.h>
#include <vizlet/cont/device/Memory.h>

namespace vizlet::pipeline::detail {
namespace {

constexpr const char* LayerFieldName = "vizletLayer";

/// Where a cell lies in its slab.
enum LayerMark : UInt8 { InMargin, InFirstLayer, InLaterLayer, InNextLayer };

[[noreturn]] void RefuseCuts(const std::string& cause) {
  throw cont::ErrorFilterExecution("its results for the slabs of a large volume cannot be joined: " + cause);
}

/// The arrays one after the other.
cont::UnknownArrayHandle Drain(std::vector<cont::UnknownArrayHandle>& parts) {
  const cont::ScalarType type = parts.front().GetComponentType();
  const IdComponent width = parts.front().GetNumberOfComponents();
  std::size_t bytes = 0;
  for (const cont::UnknownArrayHandle& part : parts) {
    if (part.GetComponentType() != type || part.GetNumberOfComponents() != width)
      RefuseCuts("their arrays differ in type");
    bytes += part.GetBuffer().GetNumberOfBytes();
  }
  const auto all = cont::AllocateArrayHandle<UInt8>(static_cast<Id>(bytes));
  UInt8* to = all.GetWritePointer();
  for (cont::UnknownArrayHandle& part : parts) {
    const std::size_t size = part.GetBuffer().GetNumberOfBytes();
    if (size > 0) std::memcpy(to, part.GetBuffer().Lend().get(), size);
    to += size;
    part = {};
    cont::ReleasePooledMemory();
  }
  return {type, width, all.GetStorage().GetBuffer()};
}

}  // namespace

cont::DataSet JoinedCuts::Mark(cont::DataSet slab, const RangeId& own) {
  const Id layers = slab.GetCellSet().GetExtent().PointDimensions[2] - 1;
  const Id each = slab.GetNumberOfCells() / layers;
  const auto marks = cont::AllocateArrayHandle<UInt8>(layers * each);
  cont::ForEachTask(layers, [&, to = marks.GetWritePointer()](Id layer) {
    const LayerMark mark = layer == own.Min      ? InFirstLayer
                           : own.Contains(layer) ? InLaterLayer
                           : layer == own.Max    ? InNextLayer
                                                 : InMargin;
    std::memset(to + layer * each, mark, static_cast<std::size_t>(each));
  });
  slab.AddCellField(LayerFieldName, marks);
  return slab;
}

void JoinedCuts::Add(const cont::DataSet& cut) {
  const cont::UnknownCellSet& cells = cut.GetCellSet();
  if (cells.GetNumberOfCells() == 0) {
    if (!model_) model_.emplace(cut).RemoveField(LayerFieldName);
    return Close({});
  }
  if (corners_ == 0) {
    shape_ = cells.GetCellShape(0);
    corners_ = cells.GetNumberOfPointsInCell(0);
    model_ = cont::ExtractCells(cut, {}).Data;
    model_->RemoveField(LayerFieldName);
    fields_ = model_->GetFields();
    std::erase_if(fields_, [](const cont::Field& field) { return field.IsWholeDataSetField(); });
    values_.resize(fields_.size());
  }
  if (cells.GetKind() != cont::CellSetKind::SingleType || cells.GetCellShape(0) != shape_ ||
      cells.GetNumberOfPointsInCell(0) != corners_)
    RefuseCuts("their cells are not of one shape");
  if (!cut.HasCellField(LayerFieldName)) RefuseCuts("they do not carry the cell fields");

  const auto marks = cut.GetCellField(LayerFieldName).GetData().GetComponents<UInt8>();
  const UInt8* const mark = marks.GetReadPointer();
  const cont::ArrayHandleIndices ids = cells.GetConnectivity();
  const auto id = ids.ReadPortal();
  const cont::ArrayHandle<Id> ownCells =
      cont::ListIf(marks, [](UInt8 own) { return own == InFirstLayer || own == InLaterLayer; });

  // A point's new number, or below -1 its corner in the next layer, as -2 less that.
  constexpr Int32 unused = -1;
  const auto numbers = cont::AllocateArrayHandle<Int32>(cut.GetNumberOfPoints(), unused);
  Int32* const number = numbers.GetWritePointer();
  Int32 inNextLayer = 0;
  for (Id cell = 0, count = cells.GetNumberOfCells(); cell < count; ++cell) {
    for (Id corner = cell * corners_; mark[cell] != InMargin && corner < (cell + 1) * corners_; ++corner) {
      Int32& own = number[id.Get(corner)];
      own = mark[cell] == InNextLayer ? -2 - inNextLayer++ : own == unused ? 0 : own;
    }
  }
  const cont::ArrayHandle<Id> ownPoints = cont::ListTrue(
      cont::Snapshot(cont::make_ArrayHandleTransform(numbers, [](Int32 own) { return own == 0; })));
  if (!cont::FitsNarrowIndices(pointCount_ + ownPoints.GetNumberOfValues()))
    throw cont::ErrorBadValue("the result would have 2^31 points or more; take a part with sub-grid");
  for (const Id point : ownPoints.ReadSpan()) number[point] = static_cast<Int32>(pointCount_++);

  const auto connectivity = cont::AllocateArrayHandle<Int32>(ownCells.GetNumberOfValues() * corners_);
  Int32* const to = connectivity.GetWritePointer();
  std::vector<Int32> firstLayer;
  std::vector<Open> open;
  for (Id next = 0; const Id cell : ownCells.ReadSpan()) {
    for (Id corner = cell * corners_; corner < (cell + 1) * corners_; ++corner, ++next) {
      to[next] = number[id.Get(corner)];
      if (to[next] < 0) open.push_back({next, static_cast<std::size_t>(-2 - to[next])});
      if (mark[cell] == InFirstLayer) firstLayer.push_back(to[next]);
    }
  }
  Close(firstLayer);
  open_ = std::move(open);
  cornersInNextLayer_ = static_cast<std::size_t>(inNextLayer);

  connectivity_.emplace_back(connectivity);
  points_.push_back(cont::Gather(cut.GetCoordinateSystem().GetData(), ownPoints));
  for (std::size_t index = 0; const cont::Field& field : fields_) {
    values_[index++].push_back(cont::Gather(cut.GetField(field.GetName(), field.GetAssociation()).GetData(),
                                            field.IsPointField() ? ownPoints : ownCells));
  }
}

void JoinedCuts::Close(const std::vector<Int32>& firstLayer) {
  if (open_.empty()) return;
  const auto isUnmatched = [&](const Open& corner) { return firstLayer[corner.InNextLayer] < 0; };
  if (firstLayer.size() != cornersInNextLayer_ || std::ranges::any_of(open_, isUnmatched))
    RefuseCuts("they differ where they overlap");
  const auto connectivity = connectivity_.back().AsArrayHandle<cont::ArrayHandle<Int32>>();
  Int32* const to = connectivity.GetWritePointer();
  for (const Open& corner : open_) to[corner.Corner] = firstLayer[corner.InNextLayer];
  open_.clear();
}

cont::DataSet JoinedCuts::Finish() {
  Close({});
  cont::DataSet whole = model_.value_or(cont::DataSet());
  if (corners_ == 0) return whole;
  cont::CellSetSingleType<> cells;
  cells.Fill(pointCount_, shape_, corners_, Drain(connectivity_).AsArrayHandle<cont::ArrayHandle<Int32>>());
  whole.SetCellSet(cells);
  whole.AddCoordinateSystem({whole.GetCoordinateSystem().GetName(), Drain(points_)});
  for (std::size_t index = 0; const cont::Field& field : fields_)
    whole.AddField(field.WithData(Drain(values_[index++])));
  return whole;
}

}  // namespace vizlet::pipeline::detail
