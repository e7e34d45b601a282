// The reader of Tecplot ASCII.
#include "tests/formats/cfd/FlowSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder&) {
  const std::string ordered =
      "VARIABLES=x y u v\nZONE I=2 J=1 K=2\n16*1\nZONE I=2 K=2 D=(1,2) F=BLOCK\n8*2\nTEXT T=\"a\"\n";
  return {{{"input.tec", {TecplotSquares, TecplotPolyhedron, TecplotPolygon, TecplotBricks, ordered}}}};
}

}  // namespace vizlet::testing
