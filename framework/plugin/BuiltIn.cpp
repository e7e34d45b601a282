#include <filesystem>

#include <vizlet/plugin/Loader.h>

namespace vizlet::plugin {

bool IsBuiltInPlugin(const std::string& path) {
  const std::filesystem::path file(path);
  // A twin is `name.cuda.so`.
  const std::string name = file.filename();
  return std::string_view("/" VIZLET_BUILT_IN_PLUGINS "/").find('/' + name.substr(0, name.find('.')) + '/') !=
             std::string_view::npos &&
         file.parent_path() == GetBuiltInPluginFolder();
}

}  // namespace vizlet::plugin
