#pragma once

#include <cstdlib>

#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/plugin/Loader.h>

namespace vizlet::test {

/// The plugins that come with Vizlet, and those of `share/examples`.
inline const plugin::Registry& GetExamples() {
  static plugin::Registry registry;
  static const auto builtIn = registry.Load(plugin::GetBuiltInPluginFolder());
  const char* const built = std::getenv("VIZLET_BUILT_EXAMPLES");
  static const auto examples = registry.Load(built != nullptr ? built : VIZLET_EXAMPLES);
  return registry;
}

/// The result of an example's filter, or of a built-in one. Any second input that is named is `other`.
inline cont::DataTree RunExample(const std::string& filter, const plugin::Settings& settings,
                                 const cont::DataTree& input, const cont::DataTree& other = {}) {
  return pipeline::RunFilter(GetExamples(), *GetExamples().GetFilter(filter), settings, input,
                             [&](const std::string&) { return other; })
      .Output;
}

}  // namespace vizlet::test
