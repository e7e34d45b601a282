#include "converters/catalog/Catalog.h"

namespace vizlet::converters::detail {

void AddElementFormats(plugin::Plugin&) {}

}  // namespace vizlet::converters::detail
