// Reads .htg files with VTK's reader.
#include <vtkNew.h>
#include <vtkXMLHyperTreeGridReader.h>

#include <vizlet/plugin/Plugin.h>

#include "converters/Vtk.h"
#include "converters/text/Numbers.h"
#include "converters/vtk/VtkMessages.h"

namespace vizlet::converters::detail {
namespace {

DataTree ReadHyperTrees(const std::string& path) {
  const vtkNew<vtkXMLHyperTreeGridReader> reader;
  reader->SetFileName(path.c_str());
  if (const std::string message = CatchVtkMessage([&] { reader->Update(); }); !message.empty())
    Fail("VTK says: {}", TrimBlanks(message));
  return FromVtk(*reader->GetOutputDataObject(0));
}

}  // namespace
}  // namespace vizlet::converters::detail

VIZLET_PLUGIN(plugin) {
  using namespace vizlet::converters::detail;
  plugin.AddFormat(
      {.Name = "htg",
       .Summary = "VTK XML hyper tree grid",
       .Extensions = {".htg"},
       .Open = [](const std::string& path) { return WithoutTime([path] { return ReadHyperTrees(path); }); }});
}
