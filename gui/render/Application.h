#pragma once

#include <functional>
#include <memory>
#include <string>

#include <QApplication>

namespace vizlet::gui {

/// Starts Qt as the view needs it, with numbers in the classic locale. If there is no display that draws with
/// OpenGL, it calls `withoutDisplay` with the cause, which must end or replace the process.
std::unique_ptr<QApplication> StartApplication(std::function<void(const std::string& cause)> withoutDisplay);

/// A `withoutDisplay` for a process that is on a virtual display: it says what to install, and ends.
[[noreturn]] void RefuseVirtualDisplay(const std::string& cause);

}  // namespace vizlet::gui
