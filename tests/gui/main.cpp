#include <gmock/gmock.h>

#include "support/WindowDriver.h"

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const vizlet::test::Desktop desktop;
  return RUN_ALL_TESTS();
}
