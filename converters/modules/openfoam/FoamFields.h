#pragma once

#include "converters/modules/openfoam/FoamMesh.h"

namespace vizlet::converters::detail {

/// A field as the header of its file declares it, without values. One on faces or finite areas is of the
/// whole data set. Nothing for a file that is no field.
std::optional<Field> DeclareFoamField(const FoamPath& path);

/// The blocks of one `FoamMesh`, which get fields.
struct FoamBlocks {
  DataSet Volume;
  /// For each of its surfaces; unset if that is not wanted.
  std::vector<std::optional<DataSet>> Surfaces;
};

/// Adds the field in a file to the blocks, or notes that it is left unread. `root` is the case's folder.
void AddFoamField(const FoamPath& path, const std::filesystem::path& root, const FoamMesh& mesh,
                  FoamBlocks& blocks);

/// The particles in a cloud's folder, as vertices with the fields in the files `names`. Nothing if there are
/// none.
std::optional<DataSet> ReadFoamCloud(const FoamPath& folder, const std::vector<std::string>& names,
                                     FoamMesh& mesh);

}  // namespace vizlet::converters::detail
