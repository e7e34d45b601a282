#include <vizlet/plugin/Plugin.h>

#include "converters/modules/scans/Scan.h"
#include "converters/text/ReadingProgress.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  const auto add = [&](const char* name, const char* summary, const char* extension,
                       Scan (*readHeader)(const std::string&)) {
    plugin.AddFormat({.Name = name,
                      .Summary = summary,
                      .Extensions = {extension},
                      .OpenReader = [readHeader](const std::string& path, const vizlet::plugin::Settings&) {
                        return FollowReading([&] { return OpenScan(readHeader(path)); });
                      }});
  };
  add("nrrd", "NRRD", ".nrrd", ReadNrrdHeader);
  add("metaimage", "MetaImage", ".mha", ReadMetaImageHeader);
  add("nifti", "NIfTI", ".nii", ReadNiftiHeader);
}
