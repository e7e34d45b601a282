#include "converters/modules/common/ModuleFormat.h"
#include "converters/modules/elements/Readers.h"
#include "converters/text/Numbers.h"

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

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  AddModuleFormat(plugin, "gmsh", "Gmsh mesh", ".msh", OpenMshFile);
  AddModuleFormat(plugin, "frd", "CalculiX results", ".frd", OpenFrdFile);
  AddModuleFormat(plugin, "abaqus", "Abaqus or CalculiX input", ".inp", OpenInpFile);
}
