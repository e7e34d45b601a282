#pragma once

#include "converters/build/Common.h"

namespace vizlet::converters::detail {

/// The form of a legacy file. No one form is read rightly by every program, so it depends on the data.
struct LegacyDialect {
  /// 4.2 has counted cells, and 5.0 and 5.1 offsets. Only 5.1 numbers curved hexahedra as VTK 9 does.
  std::string_view Version;
  /// Whether types have only their names of C, such as `long`.
  bool HasOldTypeNames = false;

  const char* GetTypeName(ScalarType type) const;
};

/// The version that is `wanted`, or without one, one that VTK and meshio both read rightly.
LegacyDialect ChooseDialect(const DataSet& data, std::optional<plugin::LegacyVersion> wanted);

}  // namespace vizlet::converters::detail
