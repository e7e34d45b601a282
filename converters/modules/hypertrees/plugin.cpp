// Reads .htg files with VTK's reader.
#include <mutex>

#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkSmartPointer.h>
#include <vtkStringOutputWindow.h>
#include <vtkXMLHyperTreeGridReader.h>

#include <vizlet/plugin/Plugin.h>

#include "converters/Vtk.h"
#include "converters/text/Numbers.h"

namespace vizlet::converters::detail {
namespace {

struct Redirection {
  vtkSmartPointer<vtkOutputWindow> Earlier = vtkOutputWindow::GetInstance();
  vtkLogger::Verbosity Verbosity = vtkLogger::GetCurrentVerbosityCutoff();
  int Displayed = vtkObject::GetGlobalWarningDisplay();
  vtkNew<vtkStringOutputWindow> Window;

  Redirection() {
    vtkOutputWindow::SetInstance(Window);
    vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
    vtkObject::SetGlobalWarningDisplay(1);
  }
  Redirection(const Redirection&) = delete;
  Redirection& operator=(const Redirection&) = delete;
  ~Redirection() {
    vtkOutputWindow::SetInstance(Earlier);
    vtkLogger::SetStderrVerbosity(Verbosity);
    vtkObject::SetGlobalWarningDisplay(Displayed);
  }
};

/// The first error or warning that VTK gives during `work`, which the user does not see; empty if none.
std::string CatchVtkMessage(const std::function<void()>& work) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const Redirection redirection;
  work();
  // A message is a line that names VTK's source file, then `vtkClass (address): words`.
  std::string text = redirection.Window->GetOutput();
  if (text.empty()) return text;
  text.erase(0, text.find('\n') + 1);
  text.resize(std::min(text.find('\n'), text.size()));
  if (const std::size_t words = text.find("): "); words != std::string::npos) text.erase(0, words + 3);
  return text.empty() ? "VTK reported an error" : text;
}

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
