#pragma once

#include <mutex>

#include "converters/build/Values.h"

namespace vizlet::converters::detail {

/// An open netCDF file of any version, whose length has been checked. Threads take turns with all of them.
class NetCdfFile {
public:
  explicit NetCdfFile(const std::string& path);
  NetCdfFile(const NetCdfFile&) = delete;
  NetCdfFile& operator=(const NetCdfFile&) = delete;
  ~NetCdfFile();

  /// A dimension's length, or 0 if there is none.
  Id GetCount(const std::string& dimension) const;
  bool Has(const std::string& variable) const;
  std::string GetAttribute(const std::string& variable, const char* name) const;

  /// A variable's numbers in their own type, at these first indices. Throws unless there are `count`.
  UnknownArrayHandle Read(const std::string& variable, std::optional<Id> count,
                          std::vector<std::size_t> at = {}) const;
  std::vector<Int32> ReadIntegers(const std::string& variable, std::optional<Id> count) const;
  /// `count` names, which are empty if the variable is missing.
  std::vector<std::string> ReadNames(const std::string& variable, Id count) const;

private:
  struct Slab;
  Slab FindSlab(const std::string& variable, std::optional<Id> count, std::vector<std::size_t> at) const;

  std::unique_lock<std::recursive_mutex> lock_;
  int id_ = -1;
  Id mostBytes_ = 0;
};

}  // namespace vizlet::converters::detail
