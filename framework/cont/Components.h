// What a field's components mean. Every filter that needs a direction or a tensor asks here.
#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/array/ArrayHandleAnyValues.h>
#include <vizlet/cont/data/DataSet.h>

namespace vizlet::cont {

/// `Numbers` have no direction: scalars, colours, principal values, texture coordinates, labels.
enum class FieldKind { Numbers, Vector, Tensor };

/// The axes that components are measured along: x, y and z; those of `FindPlaneAxes`; or axes that differ
/// from place to place and move with the mesh, as for `rr`, `tt` and `rz`.
enum class ComponentAxes { World, Plane, Local };

/// Which entry of a vector or a tensor each of a field's components is. Entries that none gives are 0.
struct ComponentLayout {
  FieldKind Kind = FieldKind::Numbers;
  ComponentAxes Axes = ComponentAxes::World;
  /// Each component's row and column, from 0. A vector's column is 0. Empty for `Numbers`.
  std::vector<IdComponent2> Places = {};
  /// Whether the component at (i, j) is the entry at (j, i) too.
  bool IsSymmetric = false;
  /// What an entry off the diagonal is of its component: a half for engineering strains, such as `gamma_xy`.
  Float64 ShearFactor = 1;
};

/// Reads the names of the components (`Ux`, `U1`, `sigma_xy`, `S12`, `01`). Without any, it goes by their
/// number and by the field's name and roles.
VIZLET_EXPORT ComponentLayout ReadComponents(const Field& field);
inline bool IsVector(const Field& field) { return ReadComponents(field).Kind == FieldKind::Vector; }
inline bool IsTensor(const Field& field) { return ReadComponents(field).Kind == FieldKind::Tensor; }

/// Two unit vectors in a flat mesh's plane, and then its normal: x and y, x and z, or y and z. For a tilted
/// plane they are the nearest of those pairs, tilted into it. Any other mesh has x, y and z.
VIZLET_EXPORT Vec<Vec3f_64, 3> FindPlaneAxes(const DataSet& mesh);

/// The vector or tensor in the world that one unit of each component stands for. A vector fills the first
/// three numbers, and a tensor all nine, row by row. Local axes count as x, y and z.
VIZLET_EXPORT std::vector<Vec<Float64, 9>> FindComponentBasis(const ComponentLayout& layout,
                                                              const DataSet& mesh);

/// A vector field of `mesh` with the components x, y and z; the field itself, at no cost, if it has just
/// those. Throws `ErrorUsage`, with the cause, for a field that is no vector.
VIZLET_EXPORT Field ToWorldVector(const Field& field, const DataSet& mesh);

/// A tensor field of `mesh` with the components xx, yy, zz, xy, yz and xz if it is stored as symmetric, and
/// otherwise with nine, row by row. Throws `ErrorUsage`, with the cause, for a field that is no tensor.
VIZLET_EXPORT Field ToWorldTensor(const Field& field, const DataSet& mesh);

namespace detail {

/// The values of a field that is to be read with `width` components, in the order of the world's axes.
VIZLET_EXPORT UnknownArrayHandle ArrangeForReading(const Field& field, const DataSet& mesh, IdComponent width,
                                                   bool isMatrix);

}  // namespace detail

/// A field of any numeric type for a worklet that is compiled once, and reads it as `Float64`, a
/// `Vec<Float64, N>`, a `Matrix3f_64`, or an `AnyVec` of however many components it has. A vector that is
/// read as `Vec3f_64` goes through `ToWorldVector`, and a tensor that is read as a matrix through
/// `ToWorldTensor`; they need the `mesh` only if it is flat and tilted. Throws `ErrorBadType` for another
/// number of components.
template <AnyValue T>
ArrayHandleAnyValues<T> ReadAs(const Field& field, const DataSet& mesh = {}) {
  return ReadAs<T>(
      detail::ArrangeForReading(field, mesh, detail::WidthOf<T>, std::is_same_v<T, Matrix3f_64>));
}

/// An empty array for a worklet's output, in single precision if `source` is and otherwise in double. An
/// `AnyVec` gets as many components as `source` has, unless their number is given.
template <AnyValue T>
ArrayHandleAnyResults<T> WriteAs(const Field& source, IdComponent components = detail::WidthOf<T>) {
  return WriteAs<T>(source.GetComponentType(), components != 0 ? components : source.GetNumberOfComponents());
}

/// How often the square of each of the first nine components counts in the square of the field's magnitude:
/// twice for a shear that stands for two entries of a tensor, and otherwise once.
VIZLET_EXPORT Vec<Float64, 9> WeighSquares(const Field& field);

/// A different name for each component: the field's own, or else its axes (`x`, `z`, `xy`), or else its
/// number.
VIZLET_EXPORT std::vector<std::string> NameComponents(const Field& field, const DataSet& mesh);

/// The mesh with the axes of its two-component vectors written into their component names, unless it lies in
/// the xy plane. They then keep their meaning on a result of another shape, such as a slice.
VIZLET_EXPORT DataSet NamePlaneComponents(const DataSet& mesh);

}  // namespace vizlet::cont
