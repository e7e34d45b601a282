// The reader of Exodus II, in classic netCDF files.
#include "tests/formats/scans/ScanSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder&) {
  return {{{"input.exo",
            {MakeExodusCube().GetBytes(1), MakeExodusCube().GetBytes(5),
             MakeExodusElement("TRI3", {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 5).GetBytes(2)}}}};
}

}  // namespace vizlet::testing
