#include "clip/Cases.h"

namespace vizlet::cut::clip {
namespace {

struct FindCode : worklet::WorkletVisitCellsWithPoints {
  using ControlSignature = void(CellSetIn, FieldInPoint sides, FieldOutCell codes);
  using ExecutionSignature = _3(CellShape, _2);

  VIZLET_EXEC Int32 operator()(auto shape, const auto& sides) const { return GetCode(shape.Id, sides); }
};

/// The places of a case's points in the cells of each lane, counted from the cell's first corner.
using CasePlaces = Vec<Lanes3, Case::MostPoints>;

/// 1 where all of a case's cones have a volume of that `sign`, given the places of its corners and crossings,
/// and 0 elsewhere. A thin, bent piece may have faces that its mean lies outside of.
VIZLET_EXEC Lanes CheckCones(const Case& found, const Lanes& sign, CasePlaces& places) {
  for (IdComponent inner = 0; inner < found.InnerCount; ++inner) {
    Lanes3 sum{};
    IdComponent count = 0;
    for (UInt32 bits = found.Inner[inner]; bits != 0; bits &= bits - 1, ++count)
      sum += places[CountTrailingZeros(bits)];
    places[Case::FirstInner + inner] = sum * Lanes(1.0 / count);
  }
  Lanes areUpright(1);
  for (IdComponent index = 0; index < found.CellCount; ++index) {
    const UInt8* points = found.Corners + found.GetStart(index);
    const IdComponent size = found.Ends[index] - found.GetStart(index);
    if (points[size - 1] < Case::FirstInner) continue;
    // A triangle is taken as a quadrilateral whose last two corners are one.
    const auto at = [&](IdComponent corner) -> const Lanes3& { return places[points[corner]]; };
    const Lanes3& apex = at(size - 1);
    const Lanes3& last = at(size - 2);
    Lanes3 normal = PlainCross(at(2) - at(0), last - at(1));
    Lanes volume = sign * Dot(normal, apex * Lanes(4) - at(0) - at(1) - at(2) - last);
    // The places count from the cell's first corner, so this is well above their rounding.
    Lanes least = Lanes(1e-24) * Dot(normal, normal) * (Dot(apex, apex) + Dot(last, last));
    areUpright =
        IfGreater(IfGreater(volume, Lanes(0), volume * volume, Lanes(0)), least, areUpright, Lanes(0));
  }
  return areUpright;
}

/// Turns the number of each cell's code into that of its case, or says that the cell is left. Cells wait
/// until there are enough with one code to fill the lanes.
struct FitCases : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn runs, WholeCellSetIn<> cells, WholeArrayIn cases, WholeArrayIn places,
                                WholeArrayIn values, WholeArrayInOut numbers, WholeArrayOut isLeft);
  static constexpr bool HasVectorVariants = true;
  static constexpr Id RunLength = cont::IsCudaTwin ? 1 : 4096;
  static constexpr UInt32 QueueCount = cont::IsCudaTwin ? 1 : 512;

  Float64 Level;

  /// Cells that have one code.
  struct Queue {
    Int32 Number = 0;
    IdComponent Count = 0;
    Id Cells[Lanes::Count];
  };

  VIZLET_EXEC void operator()(Id run, const auto& cells, const auto& cases, const auto& places,
                              const auto& values, const auto& numbers, const auto& isLeft) const {
    Queue queues[QueueCount];
    const Id last = cells.GetNumberOfElements() - 1;
    const Id end = Min((run + 1) * RunLength, last + 1);
    const auto empty = [&](Queue& queue) {
      if (queue.Count > 0) Fit(queue, cases.At(2 * queue.Number), cells, places, values, numbers, isLeft);
      queue.Count = 0;
    };
    for (Id cell = run * RunLength; cell < end; ++cell) {
      PrefetchPoints(cells.GetIndices(Min(cell + 4, last)), places, values);
      const Int32 number = numbers.Get(cell);
      if (const Case& plain = cases.At(2 * number); plain.SolidCorners == 4 && plain.InnerCount == 0) {
        // A tetrahedron's arithmetic is too little to be worth a wait.
        numbers.Set(cell, 2 * number + (IsMirrored(plain.Model, 4, cells.GetIndices(cell), places) ? 1 : 0));
        isLeft.Set(cell, !plain.Exists);
        continue;
      }
      Queue& queue = queues[static_cast<UInt32>(number) % QueueCount];
      if (queue.Count == Lanes::Count || queue.Number != number) empty(queue);
      queue.Number = number;
      queue.Cells[queue.Count++] = cell;
    }
    for (Queue& queue : queues) empty(queue);
  }

private:
  /// A mirrored cell has the same cones as the `plain` one, turned over.
  VIZLET_EXEC void Fit(const Queue& queue, const Case& plain, const auto& cells, const auto& places,
                       const auto& values, const auto& numbers, const auto& isLeft) const {
    const IdComponent corners = plain.SolidCorners;
    Id ids[Case::FirstEdge][Lanes::Count];
    for (IdComponent lane = 0; lane < Lanes::Count; ++lane) {
      auto own = cells.GetIndices(queue.Cells[lane < queue.Count ? lane : 0]);
      for (IdComponent corner = 0; corner < corners; ++corner) ids[corner][lane] = own[corner];
    }
    CasePlaces at;
    for (IdComponent corner = 0; corner < corners; ++corner) at[corner] = places.GetLanes(ids[corner]);
    for (IdComponent corner = corners; corner-- > 0;) at[corner] = at[corner] - at[0];
    Lanes handedness =
        corners > 0 ? MeasureHandedness(plain.Model, corners, [&](IdComponent corner) { return at[corner]; })
                    : Lanes(0);
    Lanes fits(plain.Exists ? 1 : 0);
    if (plain.InnerCount > 0) {
      for (IdComponent edge = 0; edge < plain.EdgeCount; ++edge) {
        const UInt8 from = plain.Edges[edge][0];
        const UInt8 to = plain.Edges[edge][1];
        Lanes weight = Lanes::Generate([&](IdComponent lane) {
          return CrossingWeight(values.Get(ids[from][lane]), values.Get(ids[to][lane]), Level);
        });
        at[Case::FirstEdge + edge] = at[from] + (at[to] - at[from]) * weight;
      }
      fits = CheckCones(plain, IfGreater(Lanes(0), handedness, Lanes(-1), Lanes(1)), at);
    }
    for (IdComponent lane = 0; lane < queue.Count; ++lane) {
      numbers.Set(queue.Cells[lane], 2 * queue.Number + (handedness[lane] < 0 ? 1 : 0));
      isLeft.Set(queue.Cells[lane], fits[lane] == 0);
    }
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
    mesh.AddCells(found.CellCount, found.Shapes, found.Ends,
                  [&](IdComponent i) { return names[found.Corners[i]]; });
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
  const auto isLeft = cont::AllocateArrayHandle<bool>(cells.GetNumberOfValues());
  invoke(FitCases{{}, task.Level},
         cont::ArrayHandleIndex((cells.GetNumberOfValues() + FitCases::RunLength - 1) / FitCases::RunLength),
         cut, cases, task.Mesh.GetCoordinateSystem().GetPoints(), task.Values, numbers, isLeft);
  invoke(EmitCase{}, cut, numbers, isLeft, cells, cases, result);
  return cont::Gather(cells, cont::ListTrue(isLeft)).GetComponents<Id>();
}

}  // namespace vizlet::cut::clip
