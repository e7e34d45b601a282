#pragma once

#include <string>
#include <vector>

#include <vizlet/cont/array/UnknownArrayHandle.h>
#include <vizlet/core/Range.h>

namespace vizlet::cont {

/// What a file marks a field as the active one for. The order is that of VTK's attributes.
enum class FieldRole : UInt8 {
  Scalars,
  Vectors,
  Normals,
  TextureCoordinates,
  Tensors,
  GlobalIds,
  PedigreeIds,
  EdgeFlags,
  Tangents,
  RationalWeights,
  HigherOrderDegrees,
  ProcessIds,
};

/// Named values on the points or cells of a data set, or on the whole of it. A field keeps the values
/// that it was given: it shares their memory until someone writes to the array, who then gets a copy.
class VIZLET_EXPORT Field {
public:
  enum class Association { Any, WholeDataSet, Points, Cells };

  Field();
  /// Takes numbers, bits or text. The values of a fancy array are worked out and stored.
  Field(std::string name, Association association, const UnknownArrayHandle& data);

  const std::string& GetName() const { return name_; }
  void SetName(std::string name) { name_ = std::move(name); }
  Association GetAssociation() const { return association_; }
  bool IsPointField() const { return association_ == Association::Points; }
  bool IsCellField() const { return association_ == Association::Cells; }
  bool IsWholeDataSetField() const { return association_ == Association::WholeDataSet; }

  Id GetNumberOfValues() const { return data_.GetNumberOfValues(); }
  IdComponent GetNumberOfComponents() const { return data_.GetNumberOfComponents(); }
  ScalarType GetComponentType() const { return data_.GetComponentType(); }

  /// The values, in a basic array. Writing to it does not change the field.
  UnknownArrayHandle GetData() const { return data_.Freeze(); }
  UnknownArrayHandle GetDataAsDefaultFloat() const { return data_.ConvertTo(ScalarTypeOf<FloatDefault>()); }
  void SetData(const UnknownArrayHandle& data);
  /// A field of other values that has this one's name, units, roles and component names.
  Field WithData(const UnknownArrayHandle& data, Association association = Association::Any) const;

  /// The finite range of each component.
  ArrayHandle<Range> GetRange() const;
  void GetRange(Range* ranges) const;

  /// One for each component, or none at all. A component without a name has an empty one.
  const std::vector<std::string>& GetComponentNames() const { return componentNames_; }
  void SetComponentNames(std::vector<std::string> names);

  /// The units as the file gives them, such as `m/s`; empty if it gives none.
  const std::string& GetUnits() const { return units_; }
  void SetUnits(std::string units) { units_ = std::move(units); }

  bool HasRole(FieldRole role) const { return (roles_ >> static_cast<int>(role) & 1) != 0; }
  void SetRole(FieldRole role, bool active = true);
  /// The same field as the active one for `role` too.
  Field WithRole(FieldRole role) const;

  /// Whether a file gave the field VTK's own id type, which is `Int64` here.
  bool HasIdType() const { return idType_; }
  void SetIdType(bool idType) { idType_ = idType; }

  /// Whether the values are labels, which filters pick from and never blend: bits, text, ghost flags,
  /// and ids and tags by their type, their role or a name such as `NodeId`, `material` or `gmsh:physical`.
  bool HoldsLabels() const;

  /// Prints one line with the name, association and values: only three from each end, unless `full`.
  void PrintSummary(std::ostream& out, bool full = false) const;

private:
  std::string name_;
  Association association_ = Association::Any;
  UnknownArrayHandle data_;
  std::vector<std::string> componentNames_;
  std::string units_;
  UInt32 roles_ = 0;
  bool idType_ = false;
};

/// A field on points, and one on cells.
inline Field make_FieldPoint(std::string name, const UnknownArrayHandle& data) {
  return {std::move(name), Field::Association::Points, data};
}
inline Field make_FieldCell(std::string name, const UnknownArrayHandle& data) {
  return {std::move(name), Field::Association::Cells, data};
}

/// A field of a vector's values, or of some in memory. It always keeps its own.
template <NumericValue T>
Field make_Field(std::string name, Field::Association association, const T* values, Id count, CopyFlag) {
  return {std::move(name), association, make_ArrayHandle(values, count, CopyFlag::On)};
}
template <NumericValue T>
Field make_Field(std::string name, Field::Association association, std::vector<T> values, CopyFlag) {
  return {std::move(name), association, make_ArrayHandleMove(std::move(values))};
}

/// The name of the `UInt8` field that marks ghost points and cells.
inline constexpr const char* GhostFieldName = "vtkGhostType";
/// A point or a cell with this bit is a copy of one that another piece or rank owns.
inline constexpr UInt8 DuplicateBit = 1;
/// A cell with this bit has no values. Other ghosts are neighbours like any cell.
inline constexpr UInt8 HiddenCellBit = 32;
/// A cell with one of these bits is neither counted nor drawn: it is a duplicate, refined or hidden.
inline constexpr UInt8 GhostCellBits = DuplicateBit | 8 | HiddenCellBit;
/// A point with this bit is blanked, and so is every cell that uses it.
inline constexpr UInt8 HiddenPointBit = 2;

}  // namespace vizlet::cont
