#pragma once

#include <vizlet/cont/data/DataSet.h>

namespace vizlet::converters {

/// Which of VTK's classes a data set becomes.
enum class VtkKind { Image, RectilinearGrid, StructuredGrid, PolyData, UnstructuredGrid, Table };

/// The kind that holds `data` as it is.
VIZLET_EXPORT VtkKind GetVtkKind(const cont::DataSet& data);

}  // namespace vizlet::converters
