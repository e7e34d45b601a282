#pragma once

#include <vizlet/core/Pair.h>
#include <vizlet/core/TypeTraits.h>
#include <vizlet/core/VectorAnalysis.h>

namespace vizlet {

/// A small matrix, stored by rows. It is uninitialised unless it is given a value or `{}`.
template <typename T, IdComponent Rows, IdComponent Columns>
class Matrix {
public:
  using ComponentType = T;
  static constexpr IdComponent NUM_ROWS = Rows;
  static constexpr IdComponent NUM_COLUMNS = Columns;

  Matrix() = default;
  /// Sets every entry to `value`.
  VIZLET_EXEC constexpr explicit Matrix(const T& value) : rows_(Vec<T, Columns>(value)) {}
  /// Converts each entry.
  template <typename U>
  VIZLET_EXEC constexpr explicit Matrix(const Matrix<U, Rows, Columns>& other) : rows_(other.GetRows()) {}

  VIZLET_EXEC constexpr const Vec<T, Columns>& operator[](IdComponent row) const { return rows_[row]; }
  VIZLET_EXEC constexpr Vec<T, Columns>& operator[](IdComponent row) { return rows_[row]; }
  VIZLET_EXEC constexpr const T& operator()(IdComponent row, IdComponent column) const {
    return rows_[row][column];
  }
  VIZLET_EXEC constexpr T& operator()(IdComponent row, IdComponent column) { return rows_[row][column]; }
  VIZLET_EXEC friend constexpr bool operator==(const Matrix& a, const Matrix& b) {
    return a.rows_ == b.rows_;
  }

  /// Sums and differences entry by entry, and scaling.
  VIZLET_EXEC friend constexpr Matrix operator+(Matrix a, const Matrix& b) { return a += b; }
  VIZLET_EXEC friend constexpr Matrix operator-(Matrix a, const Matrix& b) { return a -= b; }
  VIZLET_EXEC friend constexpr Matrix operator-(Matrix a) { return a *= -1; }
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Matrix operator*(Matrix a, S factor) {
    return a *= factor;
  }
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Matrix operator*(S factor, Matrix a) {
    return a *= factor;
  }
  template <Arithmetic S>
  VIZLET_EXEC friend constexpr Matrix operator/(Matrix a, S divisor) {
    return a /= divisor;
  }
  VIZLET_EXEC constexpr Matrix& operator+=(const Matrix& other) { return rows_ += other.rows_, *this; }
  VIZLET_EXEC constexpr Matrix& operator-=(const Matrix& other) { return rows_ -= other.rows_, *this; }
  template <Arithmetic S>
  VIZLET_EXEC constexpr Matrix& operator*=(S factor) {
    return rows_ *= factor, *this;
  }
  template <Arithmetic S>
  VIZLET_EXEC constexpr Matrix& operator/=(S divisor) {
    return rows_ /= divisor, *this;
  }

  VIZLET_EXEC constexpr const Vec<Vec<T, Columns>, Rows>& GetRows() const { return rows_; }

private:
  Vec<Vec<T, Columns>, Rows> rows_;
};

using Matrix3f_32 = Matrix<Float32, 3, 3>;
using Matrix3f_64 = Matrix<Float64, 3, 3>;

template <typename T, IdComponent Rows, IdComponent Columns>
struct TypeTraits<Matrix<T, Rows, Columns>> {
  using NumericTag = typename TypeTraits<T>::NumericTag;
  using DimensionalityTag = TypeTraitsMatrixTag;

  VIZLET_EXEC static constexpr Matrix<T, Rows, Columns> ZeroInitialization() { return {}; }
};

/// A matrix's components are its entries, row by row.
template <typename T, IdComponent Rows, IdComponent Columns>
struct VecTraits<Matrix<T, Rows, Columns>> {
  using ComponentType = T;
  using BaseComponentType = typename VecTraits<T>::BaseComponentType;
  using HasMultipleComponents = VecTraitsTagMultipleComponents;
  using IsSizeStatic = VecTraitsTagSizeStatic;
  static constexpr IdComponent NUM_COMPONENTS = Rows * Columns;

  VIZLET_EXEC static constexpr IdComponent GetNumberOfComponents(const auto&) { return NUM_COMPONENTS; }
  VIZLET_EXEC static constexpr auto& GetComponent(auto& matrix, IdComponent index) {
    return matrix(index / Columns, index % Columns);
  }
  VIZLET_EXEC static constexpr void SetComponent(auto& matrix, IdComponent index, const T& to) {
    GetComponent(matrix, index) = to;
  }
};

/// Read and write one row or column.
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC const Vec<T, Columns>& MatrixGetRow(const Matrix<T, Rows, Columns>& matrix, IdComponent row) {
  return matrix[row];
}
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC void MatrixSetRow(Matrix<T, Rows, Columns>& matrix, IdComponent row,
                              const Vec<T, Columns>& values) {
  matrix[row] = values;
}
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC Vec<T, Rows> MatrixGetColumn(const Matrix<T, Rows, Columns>& matrix, IdComponent column) {
  Vec<T, Rows> values{};
  for (IdComponent row = 0; row < Rows; ++row) values[row] = matrix(row, column);
  return values;
}
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC void MatrixSetColumn(Matrix<T, Rows, Columns>& matrix, IdComponent column,
                                 const Vec<T, Rows>& values) {
  for (IdComponent row = 0; row < Rows; ++row) matrix(row, column) = values[row];
}

/// The product of a matrix and a column, of a row and a matrix, or of two matrices.
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC Vec<T, Rows> MatrixMultiply(const Matrix<T, Rows, Columns>& left, const Vec<T, Columns>& right) {
  Vec<T, Rows> product{};
  for (IdComponent row = 0; row < Rows; ++row) product[row] = static_cast<T>(Dot(left[row], right));
  return product;
}
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC Vec<T, Columns> MatrixMultiply(const Vec<T, Rows>& left, const Matrix<T, Rows, Columns>& right) {
  Vec<T, Columns> product = right[0] * left[0];
  for (IdComponent row = 1; row < Rows; ++row) product += right[row] * left[row];
  return product;
}
template <typename T, IdComponent Rows, IdComponent Columns, IdComponent Inner>
VIZLET_EXEC Matrix<T, Rows, Columns> MatrixMultiply(const Matrix<T, Rows, Inner>& left,
                                                    const Matrix<T, Inner, Columns>& right) {
  Matrix<T, Rows, Columns> product{};
  for (IdComponent row = 0; row < Rows; ++row) product[row] = MatrixMultiply(left[row], right);
  return product;
}

/// `MatrixMultiply` as an operator. A `Vec` may have another precision than the matrix.
template <typename T, IdComponent Rows, IdComponent Columns, IdComponent Inner>
VIZLET_EXEC Matrix<T, Rows, Columns> operator*(const Matrix<T, Rows, Inner>& left,
                                               const Matrix<T, Inner, Columns>& right) {
  return MatrixMultiply(left, right);
}
template <typename T, typename U, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC auto operator*(const Matrix<T, Rows, Columns>& left, const Vec<U, Columns>& right) {
  using Common = std::common_type_t<T, U>;
  return MatrixMultiply(Matrix<Common, Rows, Columns>(left), Vec<Common, Columns>(right));
}
template <typename T, typename U, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC auto operator*(const Vec<U, Rows>& left, const Matrix<T, Rows, Columns>& right) {
  using Common = std::common_type_t<T, U>;
  return MatrixMultiply(Vec<Common, Rows>(left), Matrix<Common, Rows, Columns>(right));
}

/// The product of a column and a row.
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC Matrix<T, Rows, Columns> MatrixOuterProduct(const Vec<T, Rows>& column,
                                                        const Vec<T, Columns>& row) {
  Matrix<T, Rows, Columns> product;
  for (IdComponent i = 0; i < Rows; ++i) product[i] = row * column[i];
  return product;
}

/// The sum of the diagonal.
template <typename T, IdComponent Size>
VIZLET_EXEC T MatrixTrace(const Matrix<T, Size, Size>& matrix) {
  T trace = matrix(0, 0);
  for (IdComponent i = 1; i < Size; ++i) trace += matrix(i, i);
  return trace;
}

/// A tensor from nine components, row by row, or a symmetric one from the six xx, yy, zz, xy, yz and xz. Any
/// other number of components gives NaNs.
template <VecLike V>
VIZLET_EXEC Matrix3f_64 MatrixFromComponents(const V& components) {
  const IdComponent count = components.GetNumberOfComponents();
  Matrix3f_64 tensor(Nan64());
  for (IdComponent i = 0; i < 3 && (count == 6 || count == 9); ++i) {
    for (IdComponent j = 0; j < 3; ++j) {
      const IdComponent symmetric = i == j ? i : 3 + ((i + 1) % 3 == j ? i : j);
      tensor(i, j) = static_cast<Float64>(components[count == 9 ? 3 * i + j : symmetric]);
    }
  }
  return tensor;
}

/// The identity, returned or stored.
template <typename T, IdComponent Size>
VIZLET_EXEC Matrix<T, Size, Size> MatrixIdentity() {
  Matrix<T, Size, Size> identity{};
  for (IdComponent i = 0; i < Size; ++i) identity(i, i) = 1;
  return identity;
}
template <typename T, IdComponent Size>
VIZLET_EXEC void MatrixIdentity(Matrix<T, Size, Size>& matrix) {
  matrix = MatrixIdentity<T, Size>();
}

/// The matrix whose rows are the columns of this one.
template <typename T, IdComponent Rows, IdComponent Columns>
VIZLET_EXEC Matrix<T, Columns, Rows> MatrixTranspose(const Matrix<T, Rows, Columns>& matrix) {
  Matrix<T, Columns, Rows> transposed{};
  for (IdComponent column = 0; column < Columns; ++column)
    transposed[column] = MatrixGetColumn(matrix, column);
  return transposed;
}

namespace detail {

/// Turns `right` into the solution of `left * x = right` by Gaussian elimination with row pivoting, and
/// gives the determinant. A singular matrix leaves NaN and returns false.
template <typename T, IdComponent Size, typename Row>
VIZLET_EXEC bool Eliminate(Matrix<T, Size, Size> left, Vec<Row, Size>& right, T& determinant) {
  determinant = 1;
  for (IdComponent step = 0; step < Size; ++step) {
    IdComponent pivot = step;
    for (IdComponent row = step + 1; row < Size; ++row) {
      if (Abs(left(row, step)) > Abs(left(pivot, step))) pivot = row;
    }
    if (!(Abs(left(pivot, step)) > 0)) {
      determinant = Abs(left(pivot, step));
      right = Vec<Row, Size>(Nan<Row>());
      return false;
    }
    determinant *= pivot == step ? left(pivot, step) : -left(pivot, step);
    Swap(left[step], left[pivot]);
    Swap(right[step], right[pivot]);
    for (IdComponent row = step + 1; row < Size; ++row) {
      const T factor = left(row, step) / left(step, step);
      left[row] -= left[step] * factor;
      right[row] -= right[step] * factor;
    }
  }
  for (IdComponent row = Size - 1; row >= 0; --row) {
    for (IdComponent known = row + 1; known < Size; ++known) right[row] -= right[known] * left(row, known);
    right[row] /= left(row, row);
  }
  return true;
}

}  // namespace detail

/// The `x` for which `matrix * x = right`. `valid` is false if the matrix is singular.
template <std::floating_point T, IdComponent Size>
VIZLET_EXEC Vec<T, Size> SolveLinearSystem(const Matrix<T, Size, Size>& matrix, Vec<T, Size> right,
                                           bool& valid) {
  T determinant = 0;
  valid = detail::Eliminate(matrix, right, determinant);
  return right;
}

/// The inverse. `valid` is false if the matrix is singular.
template <std::floating_point T, IdComponent Size>
VIZLET_EXEC Matrix<T, Size, Size> MatrixInverse(const Matrix<T, Size, Size>& matrix, bool& valid) {
  Vec<Vec<T, Size>, Size> rows{};
  for (IdComponent i = 0; i < Size; ++i) rows[i][i] = 1;
  T determinant = 0;
  valid = detail::Eliminate(matrix, rows, determinant);
  Matrix<T, Size, Size> inverse{};
  for (IdComponent i = 0; i < Size; ++i) inverse[i] = rows[i];
  return inverse;
}

/// The determinant. Up to three rows it takes no division, so it is exact for integers.
template <typename T, IdComponent Size>
VIZLET_EXEC T MatrixDeterminant(const Matrix<T, Size, Size>& matrix) {
  const auto minor = [&](IdComponent i, IdComponent j) {
    return matrix(Size - 2, i) * matrix(Size - 1, j) - matrix(Size - 2, j) * matrix(Size - 1, i);
  };
  if constexpr (Size == 1) {
    return matrix(0, 0);
  } else if constexpr (Size == 2) {
    return minor(0, 1);
  } else if constexpr (Size == 3) {
    return matrix(0, 0) * minor(1, 2) + matrix(0, 1) * minor(2, 0) + matrix(0, 2) * minor(0, 1);
  } else {
    Vec<T, Size> unused{};
    T determinant = 0;
    detail::Eliminate(matrix, unused, determinant);
    return determinant;
  }
}

/// Prints one row to a line.
template <typename Char, typename Traits, typename T, IdComponent Rows, IdComponent Columns>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const Matrix<T, Rows, Columns>& matrix) {
  out << "\n";
  for (IdComponent row = 0; row < Rows; ++row) {
    out << "| ";
    for (IdComponent column = 0; column < Columns; ++column) out << matrix(row, column) << "\t";
    out << "|\n";
  }
  return out;
}

}  // namespace vizlet
