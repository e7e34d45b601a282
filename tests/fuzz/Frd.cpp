// The reader of CalculiX's .frd files.
#include "tests/formats/fem/FemSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder&) {
  FuzzedFile file{"input.frd", {}};
  for (const int form : {0, 1, 2, 3}) file.Seeds.push_back(MakeFrd(form, {1, 1}));
  return {{file}};
}

}  // namespace vizlet::testing
