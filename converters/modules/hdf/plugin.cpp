#include <vizlet/plugin/Plugin.h>

#include "converters/modules/hdf/vtkhdf/VtkHdf.h"
#include "converters/modules/hdf/xdmf/Xdmf.h"

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  plugin.AddFormat({.Name = "vtkhdf",
                    .Summary = "VTKHDF",
                    .Extensions = {".vtkhdf"},
                    .WriteSeries = vtkhdf::Write,
                    .OpenReader = vtkhdf::Open});
  plugin.AddFormat({.Name = "xdmf", .Summary = "XDMF", .Extensions = {".xdmf"}, .OpenReader = xdmf::Open});
}
