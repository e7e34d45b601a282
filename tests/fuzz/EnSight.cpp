// The reader of EnSight Gold.
#include "tests/formats/cfd/FlowSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  FuzzTarget target;
  for (const std::string header : {"", "C Binary", "Fortran Binary"}) {
    const EnSightWriter writer{header};
    const std::string own = header.substr(0, 1).append("case/");
    for (const auto& [name, bytes] : writer.Tent()) {
      PutFiles(folder, {{own + name, bytes}});
      FuzzedFile& file = target.Files.emplace_back(FuzzedFile{own + name, {bytes}, own + "a.case"});
      if (name == "a.case")
        file.Seeds.push_back(bytes + "FILE\nfile set: 1\nnumber of steps: 2\nGEOMETRY\nmeasured: 1 1 s\n");
      if (name == "a b.geo") {
        file.Seeds.push_back(writer.Geometry({"part",
                                              {1},
                                              "grid",
                                              "block rectilinear iblanked range",
                                              {2, 1, 1},
                                              {1, 2, 1, 1, 1, 1},
                                              {0., 1., 0., 0.},
                                              {1, 0},
                                              "ghost_flags",
                                              {0}}));
      }
    }
  }
  return target;
}

}  // namespace vizlet::testing
