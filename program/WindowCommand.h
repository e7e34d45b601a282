#pragma once

#include "program/Command.h"

namespace vizlet::cli {

/// By this, `vizlet` tells the window's own program which time `--time-step` stands for.
inline const Option TimeOption{"--time", "The time to show.", "T"};

/// The words of `vizlet gui`, which passes them on to the window's own program. The caller sets `Run`.
inline Command DescribeWindowCommand() {
  return {.Name = "gui",
          .Summary = "Open the window.",
          .Options = {{.Names = "FILE",
                       .Help = "The file, folder, quoted pattern, numbered files or saved pipeline to show.",
                       .Repeats = true},
                      {"--time-step", "The step to show, counted from 0.", "N"},
                      {"--screenshot", "Save the view and exit. It needs no display.", "OUT.png"}},
          .TakesFilters = true,
          .Examples = {"vizlet gui wing.vtu", "vizlet gui -f gyroid -f contour values=0",
                       "vizlet gui fire.vtu -f contour field=t values=400 --screenshot flame.png"}};
}

}  // namespace vizlet::cli
