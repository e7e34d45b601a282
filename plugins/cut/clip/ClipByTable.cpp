#include "clip/Cases.h"

namespace vizlet::cut::clip {
namespace {

struct FindCode : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint sides, FieldOutCell codes);
  using ExecutionSignature = _3(CellShape, _2);

  VIZLET_EXEC Int32 operator()(auto shape, const auto& sides) const { return GetCode(shape.Id, sides); }
};

/// Whether all of a case's cones have a positive volume, given the places of its corners and crossings. A
/// thin, bent piece may have faces that its mean lies outside of.
VIZLET_EXEC bool HasUprightCones(const Case& found, Vec<Vec3f_64, Case::MostPoints>& places) {
  for (IdComponent inner = 0; inner < found.InnerCount; ++inner) {
    Vec3f_64 sum(0);
    IdComponent count = 0;
    for (UInt32 bits = found.Inner[inner]; bits != 0; bits &= bits - 1, ++count)
      sum += places[CountTrailingZeros(bits)];
    places[Case::FirstInner + inner] = sum * (1.0 / count);
  }
  bool areUpright = true;
  for (IdComponent index = 0; index < found.CellCount; ++index) {
    const Case::Cell& cell = found.Cells[index];
    const UInt8 apex = cell.Points[cell.Size - 1];
    if (apex < Case::FirstInner) continue;
    // A triangle is taken as a quadrilateral whose last two corners are one.
    const auto at = [&](IdComponent corner) { return places[cell.Points[corner]]; };
    const Vec3f_64 last = at(cell.Size - 2);
    const Vec3f_64 normal = PlainCross(at(2) - at(0), last - at(1));
    const Float64 volume = Dot(normal, places[apex] * 4.0 - at(0) - at(1) - at(2) - last);
    // The places count from the cell's first corner, so this is well above their rounding.
    areUpright &= volume * Abs(volume) > 1e-24 * MagnitudeSquared(normal) *
                                             (MagnitudeSquared(places[apex]) + MagnitudeSquared(last));
  }
  return areUpright;
}

/// Turns the number of a cell's code into that of its case, or says that the cell is left.
struct FitCase : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, WholeArrayIn cases, FieldInPoint places, FieldInPoint values,
                                FieldInOutCell numbers, FieldOutCell isLeft);
  using ExecutionSignature = _6(_2, _3, _4, _5);

  Float64 Level;

  VIZLET_EXEC bool operator()(const auto& cases, const auto& places, const auto& values,
                              Int32& number) const {
    number *= 2;
    const IdComponent corners = cases.At(number).SolidCorners;
    if (corners == 0) return !cases.At(number).Exists;
    struct {
      Vec<Vec3f_64, Case::MostPoints> Places;
      VIZLET_EXEC const Vec3f_64& Get(IdComponent corner) const { return Places[corner]; }
    } own;
    const Vec3f_64 origin = places[0];
    own.Places[0] = Vec3f_64(0);
    for (IdComponent corner = 1; corner < corners; ++corner) own.Places[corner] = places[corner] - origin;
    number += IsMirrored(cases.At(number).Model, corners, Vec<IdComponent, 8>(0, 1, 2, 3, 4, 5, 6, 7), own);
    const Case& found = cases.At(number);
    if (found.InnerCount == 0) return !found.Exists;
    for (IdComponent edge = 0; edge < found.EdgeCount; ++edge) {
      const auto [from, to] = std::pair(found.Edges[edge][0], found.Edges[edge][1]);
      own.Places[Case::FirstEdge + edge] =
          Between(own.Places[from], own.Places[to], CrossingWeight(values[from], values[to], Level));
    }
    return !HasUprightCones(found, own.Places);
  }
};

struct EmitCase : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInCell numbers, FieldInCell isLeft, FieldInCell cells,
                                WholeArrayIn cases, MeshOut);
  using ExecutionSignature = void(PointIndices, _2, _3, _4, _5, _6);

  VIZLET_EXEC void operator()(const auto& ids, Int32 number, bool isLeft, Id source, const auto& cases,
                              auto& mesh) const {
    if (isLeft) return;
    mesh.SetSourceCell(source);
    const Case& found = cases.At(number);
    Id names[Case::MostPoints];
    for (IdComponent corner = 0; corner < ids.GetNumberOfComponents() && corner < Case::FirstEdge; ++corner)
      names[corner] = ids[corner];
    for (IdComponent edge = 0; edge < found.EdgeCount; ++edge)
      names[Case::FirstEdge + edge] =
          mesh.AddCrossing(names[found.Edges[edge][0]], names[found.Edges[edge][1]]);
    for (IdComponent inner = 0; inner < found.InnerCount; ++inner) {
      UInt32 bits = found.Inner[inner];
      names[Case::FirstInner + inner] = mesh.AddInnerPoint(CountSetBits(bits), [&](IdComponent) {
        return names[CountTrailingZeros(std::exchange(bits, bits & (bits - 1)))];
      });
    }
    for (IdComponent index = 0; index < found.CellCount; ++index) {
      const Case::Cell& cell = found.Cells[index];
      mesh.AddCell(cell.Shape, cell.Size, [&](IdComponent i) { return names[cell.Points[i]]; });
    }
  }
};

}  // namespace

ArrayHandle<Id> ClipByTable(const Task& task, const ArrayHandle<Id>& cells, const cont::NewMesh& result) {
  const cont::Invoker invoke;
  const auto cut =
      cont::GatherCells(task.Mesh.GetCellSet(), cells).ResetCellSetList<cont::CellSetListUnstructured>();
  ArrayHandle<Int32> numbers;
  invoke(FindCode{}, cut, task.Sides, numbers);
  const ArrayHandle<Case> cases = DeriveCases(cont::NumberUsedPoints({numbers}, CodeCount), task.Kept);
  ArrayHandle<bool> isLeft;
  invoke(FitCase{{}, task.Level}, cut, cases, task.Mesh.GetCoordinateSystem().GetPoints(), task.Values,
         numbers, isLeft);
  invoke(EmitCase{}, cut, numbers, isLeft, cells, cases, result);
  return cont::Gather(cells, cont::ListTrue(isLeft)).GetComponents<Id>();
}

}  // namespace vizlet::cut::clip
