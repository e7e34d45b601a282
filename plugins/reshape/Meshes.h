// What several of the filters ask of a mesh, or do to it first or last.
#pragma once

#include <string_view>

#include <vizlet/cont/CellParts.h>
#include <vizlet/cont/data/DataTree.h>

namespace vizlet::reshape {

/// Refuses solid cells, for a filter that works on what is flat.
void RefuseSolids(const cont::CellParts& parts);

/// The visible cells, without ghost flags.
cont::DataSet WithoutGhosts(const cont::DataSet& mesh);

/// Whether a field's name holds `word`, which is in lower case, in any case.
bool NameHolds(const cont::Field& field, std::string_view word);

/// Whether a field is marked as normals, or called so.
bool HoldsNormals(const cont::Field& field);

/// The mesh with its points at other places. Its normals stay, but are no longer marked as such.
cont::DataSet WithBentPoints(const cont::DataSet& mesh, const cont::UnknownArrayHandle& points);

}  // namespace vizlet::reshape
