// The reader of .series files.
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  folder.Put("a.csv", "p\n1\n");
  return {
      {{"input.series",
        {R"({"file-series-version": "1.0", "files": [{"name": "a.csv", "time": 0.5}, {"name": "a.csv", "time": "2"},]})",
         R"({"files": [{"name": ".\\a.csv"}]} // a comment)"}}}};
}

}  // namespace vizlet::testing
