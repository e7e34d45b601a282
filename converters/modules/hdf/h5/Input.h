// The groups, arrays and attributes of an HDF5 file that is read. Errors name what they are about.
#pragma once

#include <map>
#include <optional>

#include "converters/modules/hdf/h5/Chunks.h"

namespace vizlet::converters::detail::h5 {

/// A group or an array. It keeps its file open.
class Object {
public:
  Object(Handle handle, std::string path) : handle_(std::move(handle)), path_(std::move(path)) {}

  const std::string& GetPath() const { return path_; }

  bool HasAttribute(const char* name) const { return Check(H5Aexists(handle_, name)) > 0; }
  /// The strings of an attribute, and the first of them. None, or empty, if it is absent.
  std::vector<std::string> GetTexts(const char* name) const;
  std::string GetText(const char* name) const;
  /// The numbers of an attribute, which must be `count` unless that is 0. None if it is absent.
  std::vector<Float64> GetNumbers(const char* name, std::size_t count = 0) const;
  /// The same for an attribute that must be there, and hold 32-bit integers.
  std::vector<Int32> GetIntegers(const char* name, std::size_t count) const;

protected:
  const Handle& GetHandle() const { return handle_; }

private:
  UnknownArrayHandle ReadAttribute(const char* name, ScalarType type, std::size_t count) const;

  Handle handle_;
  std::string path_;
};

/// What HDF5 calls a dataset.
class Array : public Object {
public:
  Array(const Handle& handle, const std::string& path);

  const Shape& GetShape() const { return shape_; }
  ScalarType GetType() const { return type_; }
  /// The length of the first dimension, and how many values each of its rows has.
  Id GetRows() const { return shape_.empty() ? 1 : shape_[0]; }
  Id GetWidth() const { return shape_.empty() ? 1 : CountValues({shape_.begin() + 1, shape_.end()}); }

  /// The values of a slab, with one component. Throws if the file does not have them all, where HDF5 would
  /// fill them in, or if one does not fit an integer `type`.
  UnknownArrayHandle Read(const Slab& slab, std::optional<ScalarType> type = {}) const;
  /// The same for `count` rows, each of which is one value.
  UnknownArrayHandle ReadRows(Id first, Id count, std::optional<ScalarType> type = {}) const;

  /// Whether nothing was ever written to it.
  bool IsUnwritten() const;

private:
  /// Throws unless the file has a slab's values. `depth` counts the virtual arrays that led here.
  void CheckStored(const Slab& slab, int depth) const;
  void CheckChunks(const Slab& slab, hid_t creation) const;
  void CheckPlainChunks(Id chunkBytes) const;
  void CheckSources(const Slab& slab, hid_t creation, int depth) const;

  /// Reads a checked slab on all threads. Nothing if it is stored in a way that only HDF5 can read.
  std::optional<UnknownArrayHandle> ReadDirectly(const Slab& slab, ScalarType type) const;
  void Inflate(const Slab& slab, const Shape& chunk, const Packing& packing, Stored stored,
               const NewArray& values) const;

  Handle stored_;
  Shape shape_;
  ScalarType type_ = ScalarType::Other;
  /// The values of the chunks in which the last slab ended, by their corners, for the rows that follow it.
  std::shared_ptr<std::map<Shape, std::string>> unfinished_ =
      std::make_shared<std::map<Shape, std::string>>();
};

class Group : public Object {
public:
  using Object::Object;

  /// The root of a file.
  static Group Open(const std::string& path);

  /// Nothing if there is no such name, or it is of another kind. A name may be a path.
  std::optional<Group> FindGroup(const std::string& name) const;
  std::optional<Array> FindArray(const std::string& name) const;
  Group GetGroup(const std::string& name) const;
  Array GetArray(const std::string& name) const;

  /// The names in it: in the order in which they were made if the file knows that, and otherwise sorted.
  std::vector<std::string> List() const;
  /// The path that a name is a symbolic link to; empty if it is none.
  std::string GetLinkTarget(const std::string& name) const;

private:
  std::optional<Handle> Find(const std::string& name, H5I_type_t kind) const;
  std::string GetPathOf(const std::string& name) const;
};

}  // namespace vizlet::converters::detail::h5
