#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <vizlet/cont/data/CoordinateSystem.h>
#include <vizlet/cont/data/Field.h>
#include <vizlet/cont/data/UnknownCellSet.h>

namespace vizlet::cont {

/// How many of a data set's points and cells came from one piece of a partitioned file.
struct Piece {
  Id Points = 0;
  Id Cells = 0;

  bool operator==(const Piece&) const = default;
};

namespace detail {
struct FieldTable;
}

/// One mesh with its fields: a leaf of a `DataTree`. Without a mesh it is a table, whose columns are its
/// whole-data-set fields. Copies are cheap, and changing one does not change another.
class VIZLET_EXPORT DataSet {
public:
  DataSet();
  DataSet(const CellSet& cells, const CoordinateSystem& coordinates);
  DataSet(const DataSet&);
  DataSet& operator=(const DataSet&);
  ~DataSet();

  bool IsTable() const { return !cells_.IsValid() && !coordinates_; }
  Id GetNumberOfPoints() const;
  Id GetNumberOfCells() const { return cells_.GetNumberOfCells(); }

  void Clear() { *this = DataSet(); }
  /// Takes the cells and coordinates of `source`, and keeps its own fields.
  void CopyStructure(const DataSet& source);

  const UnknownCellSet& GetCellSet() const { return cells_; }
  void SetCellSet(const CellSet& cells) { cells_ = cells; }

  /// A data set has one coordinate system at most: adding another replaces it.
  void AddCoordinateSystem(const CoordinateSystem& coordinates);
  void AddCoordinateSystem(std::string name, const UnknownArrayHandle& points);
  /// Takes the values of the point field with this name as the coordinates.
  void AddCoordinateSystem(const std::convertible_to<std::string> auto& field) {
    AddCoordinateSystem(field, GetPointField(field).GetData());
  }
  IdComponent GetNumberOfCoordinateSystems() const { return coordinates_ ? 1 : 0; }
  bool HasCoordinateSystem(const std::string& name) const {
    return coordinates_ && coordinates_->GetName() == name;
  }
  const std::string& GetCoordinateSystemName(Id index = 0) const {
    return GetCoordinateSystem(index).GetName();
  }
  /// Throws `ErrorBadValue` if there is none, or none with that index or name.
  const CoordinateSystem& GetCoordinateSystem(Id index = 0) const;
  const CoordinateSystem& GetCoordinateSystem(const std::string& name) const;

  /// The fields in the order in which they were added.
  const std::vector<Field>& GetFields() const;
  IdComponent GetNumberOfFields() const { return static_cast<IdComponent>(GetFields().size()); }

  /// Replaces the field of the same name and association, if there is one, and takes its roles from
  /// any other field of that association.
  void AddField(const Field& field);
  void AddField(std::string name, Field::Association association, const UnknownArrayHandle& data) {
    AddField({std::move(name), association, data});
  }
  void AddPointField(std::string name, const UnknownArrayHandle& data) {
    AddField(make_FieldPoint(std::move(name), data));
  }
  void AddCellField(std::string name, const UnknownArrayHandle& data) {
    AddField(make_FieldCell(std::move(name), data));
  }
  template <NumericValue T>
  void AddPointField(std::string name, const std::vector<T>& values) {
    AddPointField(std::move(name), make_ArrayHandle(values, CopyFlag::On));
  }
  template <NumericValue T>
  void AddCellField(std::string name, const std::vector<T>& values) {
    AddCellField(std::move(name), make_ArrayHandle(values, CopyFlag::On));
  }
  template <NumericValue T>
  void AddPointField(std::string name, const T* values, Id count) {
    AddPointField(std::move(name), make_ArrayHandle(values, count, CopyFlag::On));
  }
  template <NumericValue T>
  void AddCellField(std::string name, const T* values, Id count) {
    AddCellField(std::move(name), make_ArrayHandle(values, count, CopyFlag::On));
  }
  void RemoveField(const std::string& name, Field::Association association = Field::Association::Any);
  /// Removes each field for which `unwanted` is true, in one pass however many there are.
  void RemoveFields(const std::function<bool(const Field&)>& unwanted);

  /// Null if there is none. With `Any`, a point field comes before a cell field of the same name.
  const Field* FindField(const std::string& name,
                         Field::Association association = Field::Association::Any) const;
  bool HasField(const std::string& name, Field::Association association = Field::Association::Any) const {
    return FindField(name, association) != nullptr;
  }
  bool HasPointField(const std::string& name) const { return HasField(name, Field::Association::Points); }
  bool HasCellField(const std::string& name) const { return HasField(name, Field::Association::Cells); }

  /// Throws `ErrorBadValue`, with the nearest names, if there is none.
  const Field& GetField(const std::string& name,
                        Field::Association association = Field::Association::Any) const;
  const Field& GetField(Id index) const;
  /// A field's index, or -1 if there is none.
  Id GetFieldIndex(const std::string& name, Field::Association association = Field::Association::Any) const;
  const Field& GetPointField(const std::string& name) const {
    return GetField(name, Field::Association::Points);
  }
  const Field& GetCellField(const std::string& name) const {
    return GetField(name, Field::Association::Cells);
  }

  /// The `vtkGhostType` of each point or cell; empty if the data set has none.
  ArrayHandle<UInt8> GetGhostFlags(Field::Association association) const;
  /// Viskores' ways to the cells' `vtkGhostType`, which is all zeros if there is none. A field of another
  /// name is kept under both. `GetGhostFlags` costs less.
  bool HasGhostCellField() const;
  const std::string& GetGhostCellFieldName() const;
  Field GetGhostCellField() const;
  void SetGhostCellField(const UnknownArrayHandle& flags);
  void SetGhostCellField(const std::string& name, const UnknownArrayHandle& flags);
  void SetGhostCellField(const Field& flags);
  void SetGhostCellField(const std::string& name);
  void SetGhostCellFieldName(const std::string& name);

  /// Prints a line for the coordinates, the cells and each field.
  void PrintSummary(std::ostream& out) const;

  /// The pieces of the partitioned file that this was read from, in the order of their points and
  /// cells; empty if it had none.
  const std::vector<Piece>& GetPieces() const { return pieces_; }
  void SetPieces(std::vector<Piece> pieces);

  /// Whether a format that has both kinds stores this as polygonal data, not as an unstructured grid.
  /// Its cells are then vertices, lines, polygons and strips, in that order within each piece.
  bool IsPolygonal() const { return polygonal_; }
  void SetPolygonal(bool polygonal) { polygonal_ = polygonal; }

  /// Whether points that coincide are one place of the mesh, kept apart only because a field jumps there.
  /// Otherwise they make a crack or a baffle. A filter's result takes this from its input.
  bool HasJumps() const { return jumps_; }
  void SetHasJumps(bool jumps) { jumps_ = jumps; }

private:
  UnknownCellSet cells_;
  std::optional<CoordinateSystem> coordinates_;
  /// Copies share it until one of them changes. Null without fields.
  std::shared_ptr<detail::FieldTable> fields_;
  std::vector<Piece> pieces_;
  bool polygonal_ = false;
  bool jumps_ = false;
};

}  // namespace vizlet::cont
