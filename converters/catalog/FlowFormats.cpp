#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {

void AddFlowFormats(plugin::Plugin&) {}

}  // namespace vizlet::converters::detail
