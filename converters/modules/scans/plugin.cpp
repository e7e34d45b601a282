#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/scans/Voxels.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "nrrd", "NRRD", ".nrrd",
                  [](const std::string& path) { return OpenStoredScan(ReadNrrdHeader(path)); });
  AddModuleFormat(plugin, "metaimage", "MetaImage", ".mha",
                  [](const std::string& path) { return OpenStoredScan(ReadMetaImageHeader(path)); });
}
