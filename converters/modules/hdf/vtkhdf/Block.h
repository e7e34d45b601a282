#pragma once

#include "converters/modules/hdf/h5/Input.h"
#include "converters/modules/hdf/vtkhdf/Names.h"

namespace vizlet::converters::detail::vtkhdf {

/// `count` rows of counts or offsets, one after the other.
std::vector<Id> ReadCounts(const h5::Array& array, Id first, Id count);

/// The times in a block's `Steps`, in the file's order.
std::vector<Float64> ReadTimes(const h5::Group& block);

/// What one of our attributes with a number for each step says of `step`; nothing if it is absent.
std::optional<int> FindStepCode(const h5::Object& object, const char* name, Id step);

/// The group of one data set, at one time step.
struct Block {
  /// A group without steps is the same at each.
  Block(const h5::Group& group, Id step);

  /// The step's row of an array in `Steps`, which must have `width` numbers; nothing without that array.
  std::optional<std::vector<Id>> FindRow(const std::string& name, Id width) const;
  std::optional<Id> FindOffset(const std::string& name) const;

  h5::Group Group;
  std::optional<h5::Group> Steps;
  Id Step = 0;
  Id StepCount = 1;
};

/// An array that holds a field.
struct StoredField {
  /// Without values.
  Field Form;
  h5::Array Values;
  /// Where `Steps` says that the step's values start.
  std::optional<Id> Offset;
  /// Of field data: the step's components and values.
  std::optional<std::vector<Id>> Size;
  std::optional<ScalarType> Type;

  /// The field with values that were read from the array.
  Field With(const UnknownArrayHandle& values) const;
};

/// The fields that a step has in one place, and that a request wants.
std::vector<StoredField> OpenFields(const Block& block, Place place, const DataRequest& request);

/// The fields that a block has at any step, without values.
std::vector<Field> ListFields(const h5::Group& block);

/// Adds the fields of the whole data set.
void ReadFieldData(const Block& block, DataSet& data);

/// The mesh that a block last had, which the next step takes if it starts at the same offsets.
struct KeptMesh {
  std::vector<Id> Offsets;
  DataSet Mesh;
};

/// A rank's share of an unstructured grid or of polygonal data. The user `hasChosen` the request's fields.
DataTree ReadMesh(const Block& block, bool isPolygonal, const DataRequest& request, bool hasChosen,
                  KeptMesh& kept);

/// An image, a rectilinear grid or a structured grid, as `type` says.
DataSet ReadGrid(const Block& block, std::string_view type, const DataRequest& request);
DataSet ReadTable(const Block& block, const DataRequest& request);
/// A group for each level, with the covered cells flagged.
DataTree ReadLevels(const Block& block, const DataRequest& request);

}  // namespace vizlet::converters::detail::vtkhdf
