#include "integrate/Flux.h"

#include <algorithm>

#include <vizlet/cont/Components.h>
#include <vizlet/cont/array/ArrayHandleAnyNumbers.h>
#include <vizlet/cont/array/ArrayHandleImplicit.h>
#include <vizlet/core/NearestAxis.h>
#include <vizlet/exec/CurvedIntegral.h>
#include <vizlet/worklet/Invoker.h>
#include <vizlet/worklet/WorkletMapField.h>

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
    const auto read = [](const auto& values, Id at) {
      return Vec3f_64(values.Get(3 * at), values.Get(3 * at + 1), values.Get(3 * at + 2));
    };
    flux = {};
    for (Id index = batch * CellsPerBatch, end = Min(index + CellsPerBatch, CellCount); index < end;
         ++index) {
      const exec::CellParts::Cell cell = parts.GetCell(index);
      if (cell.GetDimension() != Dimension || !parts.IsVisible(index)) continue;
      const auto flow = [&](Id point) { return read(vectors, IsOnCells ? index : point); };
      if (Dimension == 2) {
        exec::VisitPointAreas(parts, curved, cell, [&](Id point, const Vec3f_64& area) {
          flux.Direct.Add(Dot(area, flow(point)));
        });
      } else if (HasNormals) {
        const Vec3f_64 normal = read(normals, index);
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
    for (IdComponent axis = 0; axis < 3; ++axis) {
      flux.Turning[axis].Add(turning[axis]);
      flux.Spread[axis] += step * (step[axis] / length);
    }
    flux.Scale += Magnitude(flow) * length;
  }
};

[[noreturn]] void RefuseLines(const std::string& cause) {
  throw cont::ErrorFilterExecution("a flux through lines needs the plane that the flow is in, but " + cause +
                                   "; slice a 2D mesh, or give the lines the cell field \"line-normals\"");
}

/// The normal of the plane that holds all directions of the lines, with its largest component positive.
Vec3f_64 FindTiltedNormal(const Vec<Vec3f_64, 3>& spread) {
  const Float64 length = spread[0][0] + spread[1][1] + spread[2][2];
  Vec3f_64 normal(0);
  for (IdComponent row = 0; row < 3; ++row) {
    const Vec3f_64 across = PlainCross(spread[row] / length, spread[(row + 1) % 3] / length);
    if (MagnitudeSquared(across) > MagnitudeSquared(normal)) normal = across;
  }
  if (!(Magnitude(normal) > 1e-6)) RefuseLines("these lines are straight, and lie in many");
  normal = Normal(normal);
  const Vec3f_64 rise(Dot(spread[0], normal), Dot(spread[1], normal), Dot(spread[2], normal));
  if (Dot(rise, normal) > 1e-6 * length) RefuseLines("these lines do not lie in one");
  return normal[FindNearestAxis(normal)] > 0 ? normal : -normal;
}

}  // namespace

void Flux::Add(const Flux& other) {
  Direct.Add(other.Direct);
  for (IdComponent axis = 0; axis < 3; ++axis) {
    Turning[axis].Add(other.Turning[axis]);
    Spread[axis] += other.Spread[axis];
  }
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
  const cont::Field vectors = cont::ToWorldVector(field, mesh);
  // Other normals on lines are those of the surface that they came from, and point out of it.
  const auto normals = std::ranges::find_if(mesh.GetFields(), [](const cont::Field& own) {
    return own.IsCellField() && own.GetName() == "line-normals" && own.GetNumberOfComponents() == 3;
  });
  const bool hasNormals = normals != mesh.GetFields().end();
  cont::ArrayHandle<Flux> batches;
  cont::Invoker{}(SumBatchFlux{{}, mesh.GetNumberOfCells(), dimension, field.IsCellField(), hasNormals},
                  cont::ArrayHandleIndex(CountBatches(mesh.GetNumberOfCells())), parts, curved,
                  cont::ArrayHandleAnyNumbers(vectors.GetData()),
                  cont::ArrayHandleAnyNumbers((hasNormals ? *normals : vectors).GetData()), batches);
  Flux flux;
  for (const Flux& batch : batches.ReadSpan()) flux.Add(batch);
  return flux;
}

}  // namespace vizlet::measure
