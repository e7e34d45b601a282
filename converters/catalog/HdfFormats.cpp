#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {
namespace {

/// Other formats are HDF5 files too, so the name of the main group has to be among the first bytes.
bool IsVtkHdfFile(const std::string& path) {
  const std::string head = ReadHead(path, 8192);
  return head.starts_with("\x89HDF") && head.find("VTKHDF") != std::string::npos;
}

bool IsXdmfFile(const std::string& path) {
  const std::string head = ReadHead(path, 4096);
  return head.find('\0') == std::string::npos && head.find("<Xdmf") != std::string::npos;
}

}  // namespace

void AddHdfFormats(plugin::Plugin& formats) {
  formats.AddFormat(LoadedOnDemand("hdf",
                                   {.Name = "vtkhdf",
                                    .Summary = "VTKHDF",
                                    .Extensions = {".vtkhdf", ".hdf"},
                                    .TakesCompression = true,
                                    .Recognizes = IsVtkHdfFile},
                                   ModuleDoes::ReadAndWriteSeries));
  formats.AddFormat(
      LoadedOnDemand("hdf", {.Name = "xdmf",
                             .Summary = "XDMF",
                             .Extensions = {".xdmf", ".xmf", ".xdmf2", ".xmf2", ".xdmf3", ".xmf3"},
                             .Recognizes = IsXdmfFile}));
}

}  // namespace vizlet::converters::detail
