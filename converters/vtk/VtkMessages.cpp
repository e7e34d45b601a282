#include "converters/vtk/VtkMessages.h"

#include <algorithm>
#include <mutex>

#include <vtkLogger.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkOutputWindow.h>
#include <vtkSmartPointer.h>

namespace vizlet::converters::detail {
namespace {

class MessageList : public vtkOutputWindow {
public:
  static MessageList* New() { VTK_STANDARD_NEW_BODY(MessageList); }

  /// A message is a line that names VTK's source file, then `vtkClass (address): words`.
  void DisplayText(const char* whole) override {
    std::string text = whole;
    text.erase(0, text.find('\n') + 1);
    if (const std::size_t words = text.find("): "); text.starts_with("vtk") && words < text.find('\n'))
      text.erase(0, words + 3);
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, ' ');
    text.erase(text.find_last_not_of(' ') + 1);
    Messages.push_back(text.empty() ? "VTK reported an error" : text);
  }

  std::vector<std::string> Messages;
};

struct Redirection {
  vtkSmartPointer<vtkOutputWindow> Earlier = vtkOutputWindow::GetInstance();
  vtkLogger::Verbosity Verbosity = vtkLogger::GetCurrentVerbosityCutoff();
  int Displayed = vtkObject::GetGlobalWarningDisplay();
  vtkNew<MessageList> Window;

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

}  // namespace

std::vector<std::string> CatchVtkMessages(const std::function<void()>& work) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const Redirection redirection;
  work();
  return std::move(redirection.Window->Messages);
}

std::string CatchVtkMessage(const std::function<void()>& work) {
  const std::vector<std::string> messages = CatchVtkMessages(work);
  return messages.empty() ? std::string() : messages[0];
}

}  // namespace vizlet::converters::detail
