// The reader of Abaqus's and CalculiX's .inp files.
#include "tests/formats/fem/FemSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  folder.Put("mesh.inc", FlatDeck);
  return {{{"input.inp", {FlatDeck, AssemblyDeck, GeneratedDeck, "*INCLUDE, INPUT=mesh.inc\n"}}}};
}

}  // namespace vizlet::testing
