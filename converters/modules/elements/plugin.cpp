#include <vizlet/plugin/Plugin.h>

#include "converters/modules/elements/Readers.h"
#include "converters/text/Numbers.h"
#include "converters/text/ReadingProgress.h"

namespace vizlet::converters::detail {
namespace {

plugin::FileReader OpenDeck(const std::string& path, bool skipsUnknownElements) {
  return {.Read = [=](std::size_t, const DataRequest&) { return ReadDeck(path, skipsUnknownElements); }};
}

plugin::FileReader OpenMshFile(const std::string& path, const plugin::Settings& options) {
  const InputFile file(path);
  // CalculiX's preprocessor saves its decks as .msh.
  if (TrimBlanks(file.GetText().substr(0, 4096)).starts_with('*')) return OpenDeck(path, false);
  return OpenGmsh(file, options.at("element-node-data") == "average");
}

plugin::FileReader OpenFrdFile(const std::string& path, const plugin::Settings& options) {
  return OpenFrd(InputFile(path), options.at("unfinished") == "read");
}

plugin::FileReader OpenInpFile(const std::string& path, const plugin::Settings& options) {
  return OpenDeck(path, options.at("unknown-elements") == "skip");
}

plugin::Format Define(const char* name, const char* summary, const char* extension,
                      plugin::FileReader (*open)(const std::string&, const plugin::Settings&)) {
  return {.Name = name,
          .Summary = summary,
          .Extensions = {extension},
          .OpenReader = [open](const std::string& path, const plugin::Settings& options) {
            return FollowReading([&] { return open(path, options); });
          }};
}

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  plugin.AddFormat(Define("gmsh", "Gmsh mesh", ".msh", OpenMshFile));
  plugin.AddFormat(Define("frd", "CalculiX results", ".frd", OpenFrdFile));
  plugin.AddFormat(Define("abaqus", "Abaqus or CalculiX input", ".inp", OpenInpFile));
}
