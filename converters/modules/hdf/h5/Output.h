// Writes an HDF5 file. Its objects are named by their paths, and none stays open between calls, so that the
// memory does not grow with their number.
#pragma once

#include "converters/modules/hdf/h5/Library.h"

namespace vizlet::converters::detail::h5 {

class Output {
public:
  /// Replaces the file at `path`. If it `compresses`, large arrays are deflated.
  Output(const std::string& path, bool compresses);

  /// A group that lists its members in the order in which they are added.
  void AddGroup(const std::string& path) const;
  /// A symbolic link.
  void AddLink(const std::string& path, const std::string& target) const;

  /// An array of these values. If it `grows`, `Append` can add rows; it is laid out for as many at a time.
  void AddArray(const std::string& path, const UnknownArrayHandle& values, const Shape& shape,
                bool grows = false) const;
  /// Adds values of the array's type, with its shape but for the first dimension.
  void Append(const std::string& path, const UnknownArrayHandle& values, const Shape& shape) const;

  /// Gives the object at `path` an attribute: one string in the form that VTK reads, or any values.
  void SetText(const std::string& path, const char* name, const std::string& text) const;
  void SetValues(const std::string& path, const char* name, const UnknownArrayHandle& values) const;

  /// Ends the file. Without this, a failure to write it can go unnoticed.
  void Flush() const;

private:
  void SetAttribute(const std::string& path, const char* name, hid_t type, hid_t space,
                    const void* values) const;

  Handle file_;
  bool compresses_;
};

}  // namespace vizlet::converters::detail::h5
