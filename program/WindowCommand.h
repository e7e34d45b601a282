#pragma once

#include "program/Command.h"

namespace vizlet::cli {

/// The words of `vizlet gui`, which passes them on to the window's own program. The caller sets `Run`.
inline Command DescribeWindowCommand() {
  return {.Name = "gui",
          .Summary = "Open the window.",
          .Options = {{.Names = "FILE",
                       .Help = "The file, folder, quoted pattern, numbered files or saved pipeline to show.",
                       .Repeats = true},
                      {"--screenshot", "Save the view and exit. It needs no display.", "OUT.png"}},
          .TakesFilters = true,
          .Examples = {"vizlet gui wing.vtu", "vizlet gui -f gyroid -f contour values=0",
                       "vizlet gui fire.vtu -f contour field=t values=400 --screenshot flame.png"}};
}

}  // namespace vizlet::cli
