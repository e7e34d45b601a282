#pragma once

#include "common/Cells.h"

namespace vizlet::cut {

/// The bits that say where a point or a cell lies. A cell gets those of all its points.
enum Place : UInt8 { Inside = 1, Outside = 2 };

/// The parameters that `Choose` reads.
inline plugin::Parameter ModeParameter() {
  return plugin::ChoiceParameter("mode", {"all", "any"}, "Whether all of a cell's points must pass, or any.");
}
inline plugin::Parameter InvertParameter() {
  return plugin::FlagParameter("invert", false, "Keeps the other cells instead.");
}

/// The visible cells that are inside, by a `Place` for each, which it may change.
inline cont::DataSet Choose(const cont::DataSet& mesh, const cont::ArrayHandle<UInt8>& places,
                            const plugin::Arguments& arguments) {
  ClearHiddenCells(mesh, places);
  const auto isKept = [needsAll = arguments.GetText("mode") == "all",
                       inverts = arguments.GetFlag("invert")](UInt8 place) {
    return place != 0 && (needsAll ? place == Inside : (place & Inside) != 0) != inverts;
  };
  return cont::ExtractCells(mesh, cont::ListIf(places, isKept)).Data;
}

}  // namespace vizlet::cut
