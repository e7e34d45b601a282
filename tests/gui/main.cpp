#include <iostream>

#include <gmock/gmock.h>

#include "gui/Application.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  // Qt's own file dialog is the one that a test can reach.
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const auto application = vizlet::gui::StartApplication([](const std::string& cause) {
    std::cerr << cause << "; run these tests under xvfb-run\n";
    std::_Exit(1);
  });
  return RUN_ALL_TESTS();
}
