// The reader of Gmsh's .msh files.
#include "tests/formats/fem/FemSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder&) {
  FuzzedFile file{"input.msh", {MshWithJump}};
  for (const Encoding encoding : {Encoding::Text, Encoding::LittleEndian, Encoding::BigEndian}) {
    for (const bool isVersion4 : {false, true}) file.Seeds.push_back(MakeMsh(isVersion4, encoding));
  }
  return {{file}};
}

}  // namespace vizlet::testing
