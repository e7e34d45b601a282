#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {

void AddScanFormats(plugin::Plugin& formats) {
  const auto isNrrd = [](const std::string& path) { return ReadHead(path, 7) == "NRRD000"; };
  formats.AddFormat(LoadedOnDemand("scans", {.Name = "nrrd",
                                             .Summary = "NRRD",
                                             .Extensions = {".nrrd", ".nhdr"},
                                             .Recognizes = isNrrd,
                                             .IsThreadSafe = true}));
  formats.AddFormat(LoadedOnDemand(
      "scans",
      {.Name = "metaimage", .Summary = "MetaImage", .Extensions = {".mha", ".mhd"}, .IsThreadSafe = true}));
  formats.AddFormat(
      LoadedOnDemand("nifti", {.Name = "nifti",
                               .Summary = "NIfTI",
                               .Extensions = {".nii", ".nii.gz", ".hdr", ".hdr.gz", ".img", ".img.gz"}}));
}

}  // namespace vizlet::converters::detail
