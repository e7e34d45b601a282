#pragma once

#include <vizlet/core/Matrix.h>

namespace vizlet {

/// The eigenvalues of a symmetric matrix in falling order, each with its unit eigenvector.
struct Eigensystem {
  Vec3f_64 Values;
  Vec<Vec3f_64, 3> Vectors;
};

/// Solves by Jacobi's rotations, which keep their digits where eigenvalues are equal.
VIZLET_EXEC inline Eigensystem SolveEigensystem(Vec<Vec3f_64, 3> matrix) {
  Vec<Vec3f_64, 3> axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int turn = 0; turn < 18; ++turn) {
    const int p = turn % 3;
    const int q = (turn + 1) % 3;
    if (Abs(matrix[p][q]) <= 1e-16 * (Abs(matrix[p][p]) + Abs(matrix[q][q]))) continue;
    const Float64 ratio = (matrix[q][q] - matrix[p][p]) / (2 * matrix[p][q]);
    const Float64 tangent = CopySign(1.0, ratio) / (Abs(ratio) + Sqrt(ratio * ratio + 1));
    const auto rotate = [tangent, cosine = 1 / Sqrt(tangent * tangent + 1)](auto& a, auto& b) {
      const auto before = a;
      a = (a - b * tangent) * cosine;
      b = (b + before * tangent) * cosine;
    };
    rotate(matrix[p], matrix[q]);
    for (int row = 0; row < 3; ++row) rotate(matrix[row][p], matrix[row][q]);
    rotate(axes[p], axes[q]);
  }
  Eigensystem system{{matrix[0][0], matrix[1][1], matrix[2][2]}, axes};
  for (int step = 0; step < 3; ++step) {
    if (const int i = step % 2; system.Values[i] < system.Values[i + 1]) {
      Swap(system.Values[i], system.Values[i + 1]);
      Swap(system.Vectors[i], system.Vectors[i + 1]);
    }
  }
  return system;
}

/// The eigensystem of a matrix's symmetric part. All of it is NaN unless the entries are finite.
template <std::floating_point T>
VIZLET_EXEC Eigensystem SolveEigensystem(const Matrix<T, 3, 3>& matrix) {
  const Matrix3f_64 half = Matrix3f_64(matrix) / 2;
  if (!IsFinite(ReduceSum(ReduceSum(half.GetRows() * 0))))
    return {Nan<Vec3f_64>(), Vec<Vec3f_64, 3>(Nan<Vec3f_64>())};
  return SolveEigensystem((half + MatrixTranspose(half)).GetRows());
}

}  // namespace vizlet
