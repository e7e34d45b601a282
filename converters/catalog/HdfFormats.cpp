#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {

void AddHdfFormats(plugin::Plugin&) {}

}  // namespace vizlet::converters::detail
