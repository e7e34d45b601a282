#include "converters/modules/common/CellsBuilder.h"

namespace vizlet::converters::detail {
namespace {

ArrayHandleIndices TakeIndices(std::vector<Int32>& values) {
  if (!cont::FitsNarrowIndices(std::ssize(values))) Fail("a mesh has more than the limit of 2^31 corners");
  return cont::make_ArrayHandleMove(std::move(values));
}

}  // namespace

void CellsBuilder::Add(UInt8 shape, std::span<const Int32> points) {
  shapes_.push_back(shape);
  points_.insert(points_.end(), points.begin(), points.end());
  offsets_.push_back(static_cast<Int32>(points_.size()));
  if (shape != CELL_SHAPE_POLYHEDRON) return;
  cellFaces_.resize(shapes_.size(), cellFaces_.back());
  cellFaces_.push_back(static_cast<Int32>(faceOffsets_.size() - 1));
}

void CellsBuilder::AddAll(UInt8 shape, Id size, std::vector<Int32> points) {
  const std::size_t first = shapes_.size();
  shapes_.resize(first + points.size() / AsSize(size), shape);
  offsets_.resize(shapes_.size() + 1);
  for (std::size_t cell = first; cell < shapes_.size(); ++cell)
    offsets_[cell + 1] = static_cast<Int32>(offsets_[cell] + size);
  points_.empty() ? points_.swap(points) : void(points_.insert(points_.end(), points.begin(), points.end()));
}

void CellsBuilder::AddFace(std::span<const Int32> points, bool isReversed) {
  isReversed ? facePoints_.insert(facePoints_.end(), points.rbegin(), points.rend())
             : facePoints_.insert(facePoints_.end(), points.begin(), points.end());
  faceOffsets_.push_back(static_cast<Int32>(facePoints_.size()));
  lastUsers_.resize(AsSize(pointCount_), -1);
  const Id cell = std::ssize(shapes_);
  for (const Int32 point : points) {
    if (std::exchange(lastUsers_[AsSize(point)], cell) != cell) points_.push_back(point);
  }
}

cont::UnknownCellSet CellsBuilder::Finish() {
  cont::PolyhedronFaces faces;
  if (!facePoints_.empty()) {
    cellFaces_.resize(offsets_.size(), cellFaces_.back());
    faces.CellOffsets = TakeIndices(cellFaces_);
    faces.FaceOffsets = TakeIndices(faceOffsets_);
    faces.Connectivity = TakeIndices(facePoints_);
  }
  return MakeCells(pointCount_, cont::make_ArrayHandleMove(std::move(shapes_)),
                   {TakeIndices(offsets_), TakeIndices(points_)}, faces);
}

void CountFromZero(std::span<Int32> nodes, Id count) {
  // Without a branch, the loop is vectorized. A number below 1 wraps round to a large one.
  UInt32 greatest = 0;
  for (Int32& node : nodes) {
    const UInt32 index = static_cast<UInt32>(node) - 1;
    greatest = std::max(greatest, index);
    node = static_cast<Int32>(index);
  }
  if (!nodes.empty() && greatest >= std::min<Id>(count, std::numeric_limits<Int32>::max()))
    Fail("an element has the node {}, but they are numbered 1 to {}", static_cast<Int32>(greatest + 1),
         count);
}

}  // namespace vizlet::converters::detail
