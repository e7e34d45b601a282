#include "integrate/Flux.h"

#include "integrate/SumCells.h"

namespace vizlet::measure {
namespace {

struct SumBatchFlux : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn batch, ExecObject parts, ExecObject curved, WholeArrayIn vectors,
                                WholeArrayIn normals, FieldOut flux);

  Id CellCount;
  IdComponent Dimension;
  bool IsOnCells;
  bool HasNormals;

  VIZLET_EXEC void operator()(Id batch, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              const auto& vectors, const auto& normals, Flux& flux) const {
    flux = {};
    for (Id index = batch * CellsPerBatch, end = Min(index + CellsPerBatch, CellCount); index < end;
         ++index) {
      const exec::CellParts::Cell cell = parts.GetCell(index);
      if (cell.GetDimension() != Dimension || !parts.IsVisible(index)) continue;
      const auto flow = [&](Id point) { return vectors.Get(IsOnCells ? index : point); };
      if (Dimension == 2) {
        exec::VisitPointAreas(parts, curved, cell, [&](Id point, const Vec3f_64& area) {
          flux.Direct.Add(Dot(area, flow(point)));
        });
      } else if (HasNormals) {
        const Vec3f_64 normal = normals.Get(index);
        const Float64 length = Magnitude(normal);
        exec::VisitPointWeights(parts, curved, cell, [&](Id point, Float64 weight) {
          if (length != 0) flux.Direct.Add(Dot(normal, flow(point)) * weight / length);
        });
      } else {
        exec::VisitPointSteps(parts, curved, cell,
                              [&](Id point, const Vec3f_64& step) { AddStep(flow(point), step, flux); });
      }
    }
  }

  VIZLET_EXEC static void AddStep(const Vec3f_64& flow, const Vec3f_64& step, Flux& flux) {
    const Float64 length = Magnitude(step);
    if (length == 0) return;
    const Vec3f_64 turning = PlainCross(flow, step);
    for (IdComponent axis = 0; axis < 3; ++axis) flux.Turning[axis].Add(turning[axis]);
    flux.Spread += MatrixOuterProduct(step / length, step);
    flux.Scale += Magnitude(flow) * length;
  }
};

[[noreturn]] void RefuseLines(const std::string& cause) {
  throw cont::ErrorFilterExecution("a flux through lines needs the plane that the flow is in, but " + cause +
                                   "; slice a 2D mesh, or give the lines the cell field \"line-normals\"");
}

/// The normal of the plane that holds all directions of the lines, with its largest component positive.
Vec3f_64 FindTiltedNormal(const Matrix3f_64& spread) {
  const Float64 length = MatrixTrace(spread);
  Vec3f_64 normal(0);
  for (IdComponent row = 0; row < 3; ++row) {
    const Vec3f_64 across = PlainCross(spread[row] / length, spread[(row + 1) % 3] / length);
    if (MagnitudeSquared(across) > MagnitudeSquared(normal)) normal = across;
  }
  if (!(Magnitude(normal) > 1e-6)) RefuseLines("these lines are straight, and lie in many");
  normal = Normal(normal);
  if (Dot(spread * normal, normal) > 1e-6 * length) RefuseLines("these lines do not lie in one");
  return normal[FindNearestAxis(normal)] > 0 ? normal : -normal;
}

}  // namespace

void Flux::Add(const Flux& other) {
  Direct.Add(other.Direct);
  for (IdComponent axis = 0; axis < 3; ++axis) Turning[axis].Add(other.Turning[axis]);
  Spread += other.Spread;
  Scale += other.Scale;
}

Float64 Flux::Get(const Bounds& bounds) const {
  if (Scale == 0) return Direct.Get();
  const Vec3f_64 turning(Turning[0].Get(), Turning[1].Get(), Turning[2].Get());
  if (!IsFinite(Scale)) return Nan64();
  const Vec3f_64 sides = bounds.MaxCorner() - bounds.MinCorner();
  // A line along an axis lies in two of the planes, but a flow in one of them has no flux in the other.
  Vec3f_64 inPlanes(0);
  bool isFlat = false;
  for (IdComponent axis = 0; axis < 3; ++axis) {
    if (sides[axis] > 1e-7 * Magnitude(sides)) continue;
    inPlanes[axis] = turning[axis];
    isFlat = true;
  }
  if (!isFlat) return Direct.Get() + Dot(turning, FindTiltedNormal(Spread));
  const Float64 flux = inPlanes[FindNearestAxis(inPlanes)];
  if (ReduceSum(Abs(inPlanes)) - Abs(flux) > 1e-6 * Scale)
    RefuseLines("the line is straight and the flow crosses it in two directions");
  return Direct.Get() + flux;
}

Flux SumFlux(const cont::DataSet& mesh, const cont::CellParts& parts, const cont::CurvedCells& curved,
             IdComponent dimension, const cont::Field& field) {
  const auto vectors = cont::ReadAs<Vec3f_64>(cont::ToWorldVector(field, mesh).GetData());
  // Other normals on lines are those of the surface that they came from, and point out of it.
  const cont::Field* normals = mesh.FindField("line-normals", cont::Field::Association::Cells);
  const bool hasNormals = normals != nullptr && normals->GetNumberOfComponents() == 3;
  cont::ArrayHandle<Flux> batches;
  cont::Invoker{}(SumBatchFlux{{}, mesh.GetNumberOfCells(), dimension, field.IsCellField(), hasNormals},
                  cont::ArrayHandleIndex(CountBatches(mesh.GetNumberOfCells())), parts, curved, vectors,
                  hasNormals ? cont::ReadAs<Vec3f_64>(normals->GetData()) : vectors, batches);
  Flux flux;
  for (const Flux& batch : batches.ReadSpan()) flux.Add(batch);
  return flux;
}

}  // namespace vizlet::measure
