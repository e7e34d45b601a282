// The reader of text tables.
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder&) {
  return {{{"input.dat",
            {"# CofR : (0 0 0)\n# Time\tforces(pressure viscous)\n1\t((1 2 3) (4 5 6))\n",
             "# Probe 0 (0 0 0)\n#  Probe  0\n#   Time\n 1  (1 2 3)\n",
             "sep=;\nTitle;\nU:0;U:1\n[m];[m]\n1.013,25;NA\n", "\"a\"\n(\"t\" \"F\")\n----\n1 2.5\n",
             "name,n\n\"a, \"\"b\"\"\",\"1,234,567\"\n#f00,1 234\n",
             "(labels \"x\" \"p\")\n((xy/key/label \"a\")\n0\t1\n)\n"}}}};
}

}  // namespace vizlet::testing
