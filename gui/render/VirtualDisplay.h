#pragma once

#include "engine/link/Descriptor.h"

namespace vizlet::gui {

/// An X server of this process's own, which VTK needs for OpenGL. It makes no files, takes no network
/// connections, lets in only a client that has its secret, and ends with the process, even a killed one.
class VirtualDisplay {
public:
  /// Starts it, and sets the environment so that Qt draws there, the same on every desktop. Call it on the
  /// main thread, before there is any other. Throws `ErrorFile`, which says what to install.
  VirtualDisplay();
  VirtualDisplay(const VirtualDisplay&) = delete;
  VirtualDisplay& operator=(const VirtualDisplay&) = delete;
  ~VirtualDisplay() { End(); }

private:
  void End();

  engine::Descriptor authority_;
  int server_ = 0;
};

}  // namespace vizlet::gui
