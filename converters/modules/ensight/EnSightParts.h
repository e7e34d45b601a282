// The geometry files, and the variables on them.
#pragma once

#include "converters/modules/ensight/EnSightCase.h"
#include "converters/modules/ensight/EnSightInput.h"

namespace vizlet::converters::detail {

inline constexpr const char* NodeIdsName = "NodeId";

struct EnSightPart {
  /// A run of cells of one element type, such as `hexa8`, or a `block`.
  struct Section {
    std::string Type;
    Id Count;
  };

  Id Number;
  std::string Name;
  DataSet Mesh;
  std::vector<Section> Sections;
};

/// The parts of a geometry file. One without elements gets those of the part of `earlier` with its number.
std::vector<EnSightPart> ReadEnSightParts(EnSightInput& input, const std::vector<EnSightPart>& earlier);

/// The particles of a measured geometry file, as vertices.
DataSet ReadEnSightParticles(EnSightInput& input);

/// Adds a variable to the parts that its file has values for. Undefined values are NaN.
void AddEnSightVariable(EnSightInput& input, const EnSightVariable& variable,
                        std::vector<EnSightPart>& parts);
void AddMeasuredVariable(EnSightInput& input, const EnSightVariable& variable, DataSet& particles);

}  // namespace vizlet::converters::detail
