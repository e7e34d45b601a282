// The reader of OpenFOAM cases.
#include "tests/formats/cfd/FlowSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  const FoamWriter text;
  FileSet files = text.Duct();
  FileSet others = FoamWriter{"MSB;label=64;scalar=32"}.Duct();
  const std::string cloud = "1/lagrangian/dust/positions";
  files[cloud] = text.File("Cloud<parcel>", "1((0.5 0 0.5 0) 1 0 1)");
  others[cloud] = FoamWriter{"LSB"}.File("Cloud<parcel>", "1((" + std::string(28, '\0') + "))");
  PutFiles(folder, files);
  folder.Put("a.foam", "");
  FuzzTarget target;
  for (const auto& [name, bytes] : files) {
    const std::string block = std::to_string(bytes.size()).append("(").append(bytes).append(")");
    target.Files.push_back(
        {name, {bytes, others.at(name), text.File("decomposedBlockData", block)}, "a.foam"});
  }
  return target;
}

}  // namespace vizlet::testing
