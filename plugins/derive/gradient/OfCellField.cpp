// The gradient of a cell field, whose values belong at the cells' centroids.
//
// The mean of the cells around a point is not the field's value at that point, but at the mean of their
// centroids, which at a wall is half a cell away. So the centroids are averaged and differentiated in the
// same way as the field, and the chain rule gives the gradient. For a linear field that is exact.
//
// In a mesh one cell thick the centroids do not change across it, and the gradient has no part that way.
// Where they change little only by chance, as among irregular tetrahedra, the points around lend their
// derivatives. So they do in curved cells, whose inner nodes all have one mean.
#include <vizlet/vizlet.h>

#include "gradient/Steps.h"

namespace vizlet::derive {
namespace {

using cont::ArrayHandle;

struct LocateCentroids : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn cell, ExecObject parts, ExecObject curved, FieldOut centroid,
                                FieldOut dimension);

  VIZLET_EXEC void operator()(Id index, const exec::CellParts& parts, const exec::CurvedCells& curved,
                              Vec3f_64& centroid, Float32& dimension) const {
    const exec::CellParts::Cell cell = parts.GetCell(index);
    dimension = static_cast<Float32>(cell.GetDimension());
    centroid = cell.Points.Count > 0 ? parts.Points.Get(cell.Points[0]) : Vec3f_64(0);
    Vec3f_64 sum(0);
    Float64 total = 0;
    const auto add = [&](Id point, Float64 weight) {
      sum += (parts.Points.Get(point) - centroid) * weight;
      total += weight;
    };
    if (!(exec::VisitPointWeights(parts, curved, cell, add) > 0)) {
      sum = Vec3f_64(0);
      total = 0;
      for (const Id point : cell.Points) add(point, 1);
    }
    if (total > 0) centroid += sum / total;
  }
};

/// How the mean of the centroids follows a point: the matrix of its derivatives, which is 1 inside an even
/// mesh.
class CentroidDrift {
public:
  /// Below these eigenvalues, a direction is too noisy to use, and better taken from the points around.
  static constexpr Float64 Least = 0.01;
  static constexpr Float64 Sound = 0.04;

  IdComponent Dimension;
  /// The number of directions in which it moves, and about the least eigenvalue among them.
  IdComponent Rank = 0;
  Float64 Quality = 0;

  /// Goes by the invariants, which unlike the entries do not depend on how thin the cells are.
  VIZLET_EXEC CentroidDrift(const Matrix3f_64& derivatives, Float32 meanDimension)
      : Dimension(static_cast<IdComponent>(Round(meanDimension))), rows_(MatrixTranspose(derivatives)) {
    const Matrix3f_64 minors = GetMinors();
    const Vec3f_64 invariants(MatrixTrace(rows_), MatrixTrace(minors), Dot(rows_[0], minors[0]));
    Float64 before = 1;
    for (IdComponent i = 0; i < Dimension; ++i) {
      if (const Float64 ratio = Abs(invariants[i]) / before; ratio > Least) {
        Rank = i + 1;
        Quality = ratio;
      }
      before = Max(Abs(invariants[i]), Least * before);
    }
  }

  /// Turns the derivatives of a point's means into its gradients, which lie along the ways that it moves.
  VIZLET_EXEC void Undo(const AnyVec& derivatives, AnyVecOut& gradients) const {
    Vec<Vec3f_64, 3> ways(Vec3f_64(1, 0, 0), Vec3f_64(0, 1, 0), Vec3f_64(0, 0, 1));
    if (Rank == 1) ways[0] = FindMainDirection(rows_);
    if (Rank == 2) {
      const Vec3f_64 normal = FindMainDirection(GetMinors());
      ways[0] = PlainCross(normal, Abs(normal[0]) < 0.5 ? ways[0] : ways[1]);
      ways[1] = PlainCross(normal, ways[0]);
    }
    Vec<Vec3f_64, 3> images(Vec3f_64(0));
    for (IdComponent i = 0; i < Rank; ++i) images[i] = rows_ * ways[i];
    Vec<Vec3f_64, 3> duals(Vec3f_64(0));
    InvertFrame(images, Rank, duals);
    for (Id first = 0; first < derivatives.GetNumberOfComponents(); first += 3) {
      const Vec3f_64 slope(derivatives[first], derivatives[first + 1], derivatives[first + 2]);
      Vec3f_64 gradient(0);
      for (IdComponent i = 0; i < Rank; ++i) gradient += ways[i] * Dot(duals[i], slope);
      for (IdComponent axis = 0; axis < 3; ++axis) gradients[first + axis] = gradient[axis];
    }
  }

private:
  VIZLET_EXEC Matrix3f_64 GetMinors() const {
    Matrix3f_64 minors;
    for (IdComponent i = 0; i < 3; ++i) minors[i] = PlainCross(rows_[(i + 1) % 3], rows_[(i + 2) % 3]);
    return minors;
  }

  /// The unit vector that some lie along most. Squaring their matrix shrinks all its other directions.
  VIZLET_EXEC static Vec3f_64 FindMainDirection(Matrix3f_64 vectors) {
    IdComponent longest = 0;
    for (int round = 0; round < 6; ++round) {
      const Matrix3f_64 square = MatrixTranspose(vectors) * vectors;
      for (IdComponent i = 0; i < 3; ++i) longest = square[i][i] > square[longest][longest] ? i : longest;
      vectors = square * (1 / square[longest][longest]);
    }
    return Normal(vectors[longest]);
  }

  /// The derivatives by x, y and z.
  Matrix3f_64 rows_;
};

/// Also lists the points that may do better with the help of those around.
struct ApplyChainRule : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn dimension, FieldIn drift, FieldIn slopes, FieldOut, EmitOut doubtful);
  using ExecutionSignature = void(InputIndex, _1, _2, _3, _4, _5);

  VIZLET_EXEC void operator()(Id point, Float32 dimension, const Matrix3f_64& drift, const AnyVec& slopes,
                              AnyVecOut& gradients, auto& doubtful) const {
    const CentroidDrift own(drift, dimension);
    own.Undo(slopes, gradients);
    if (own.Dimension > 0 && (own.Rank < own.Dimension || own.Quality < CentroidDrift::Sound))
      doubtful(point);
  }
};

struct BorrowDerivatives : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn dimension, FieldIn drift, FieldIn, FieldIn, FieldInOut gradients);
  using MaskType = worklet::MaskIndices;

  bool IsCurved;

  VIZLET_EXEC void operator()(Float32 dimension, const Matrix3f_64& drift, const Matrix3f_64& driftAround,
                              const AnyVec& slopesAround, AnyVecOut& gradients) const {
    const CentroidDrift own(drift, dimension);
    const CentroidDrift around(driftAround, dimension);
    const bool isSound = around.Quality >= CentroidDrift::Sound;
    const bool isBetter =
        own.Quality < CentroidDrift::Sound ? around.Quality > own.Quality : IsCurved && isSound;
    if (around.Rank == own.Rank ? isBetter : around.Rank > own.Rank && isSound)
      around.Undo(slopesAround, gradients);
  }
};

cont::UnknownArrayHandle DifferentiateMeans(const cont::DataSet& mesh, const cont::Field& field) {
  const auto average = [&](const cont::UnknownArrayHandle& ofCells) {
    return worklet::AverageOntoPoints(cont::make_FieldCell("", ofCells), mesh);
  };
  const cont::Invoker invoke;
  ArrayHandle<Vec3f_64> centroids;
  ArrayHandle<Float32> cellDimensions;
  invoke(LocateCentroids{}, cont::ArrayHandleIndex(mesh.GetNumberOfCells()), cont::CellParts(mesh),
         cont::CurvedCells(mesh), centroids, cellDimensions);
  const auto dimensions = average(cellDimensions).GetData().GetComponents<Float32>();
  const cont::UnknownArrayHandle drifts = DifferentiatePointField(mesh, average(centroids));
  const cont::UnknownArrayHandle slopes =
      DifferentiatePointField(mesh, average(field.GetData().ConvertTo(cont::ScalarType::Float64)));

  const auto drift = cont::ReadAs<Matrix3f_64>(drifts);
  const auto gradients = cont::WriteAs<AnyVec>(field, slopes.GetNumberOfComponents());
  ArrayHandle<Id> doubtful;
  invoke(ApplyChainRule{}, dimensions, drift, cont::ReadAs<AnyVec>(slopes), gradients, doubtful);
  const bool isCurved = cont::HasCurvedCells(mesh);
  if (isCurved) doubtful = cont::Snapshot(cont::ArrayHandleIndex(mesh.GetNumberOfPoints()));
  if (doubtful.GetNumberOfValues() == 0) return gradients;
  const auto around = [&](const cont::UnknownArrayHandle& ofPoints) {
    return average(worklet::AverageOntoCells(cont::make_FieldPoint("", ofPoints), mesh).GetData()).GetData();
  };
  invoke(BorrowDerivatives{{}, isCurved}, worklet::MaskIndices(doubtful), dimensions, drift,
         cont::ReadAs<Matrix3f_64>(around(drifts)), cont::ReadAs<AnyVec>(around(slopes)), gradients);
  return gradients;
}

}  // namespace

cont::UnknownArrayHandle DifferentiateCellField(const cont::DataSet& mesh, const cont::Field& field) {
  if (HasStraightAxes(mesh)) return DifferentiateOnAxes(mesh, worklet::AverageOntoPoints(field, mesh), true);
  const std::optional<cont::Welded> welded = cont::Weld(mesh);
  return welded ? cont::Gather(DifferentiateMeans(welded->Mesh, field), welded->StandIns)
                : DifferentiateMeans(mesh, field);
}

}  // namespace vizlet::derive
