#include <vizlet/pipeline/Paths.h>

#include <algorithm>

#include <strings.h>

namespace vizlet::pipeline::detail {

std::vector<std::string> ListPaths(const std::vector<plugin::Parameter>& parameters,
                                   const plugin::Settings& settings) {
  std::vector<std::string> paths;
  for (const plugin::Parameter& parameter : parameters) {
    const auto given = settings.find(parameter.Name);
    if (TakesPath(parameter) && given != settings.end() && !given->second.empty())
      paths.push_back(given->second);
  }
  return paths;
}

bool HasExtension(const std::string& path, const std::vector<std::string>& extensions) {
  return std::ranges::any_of(extensions, [&](const std::string& extension) {
    return path.size() >= extension.size() &&
           strcasecmp(&path[path.size() - extension.size()], extension.c_str()) == 0;
  });
}

}  // namespace vizlet::pipeline::detail
