#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {

void AddScanFormats(plugin::Plugin&) {}

}  // namespace vizlet::converters::detail
