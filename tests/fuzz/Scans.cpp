// The readers of NRRD and MetaImage.
#include "tests/formats/scans/ScanSamples.h"
#include "tests/fuzz/Harness.h"

namespace vizlet::testing {

FuzzTarget MakeFuzzTarget(const ScratchFolder& folder) {
  const std::string shorts = BytesOf<Int16>(Ramp(16));
  folder.Put("s01.raw", shorts);
  folder.Put("s02.raw", shorts);
  return {{{"input.nrrd",
            {SampleNrrdHeader + '\n' + shorts, SampleNrrdHeader + "encoding: gz\n\n" + Gzipped(shorts),
             SampleNrrdHeader + "byte skip: -1\ndata file: s%02d.raw 1 2 1\n",
             "NRRD0005\ntype: float\ndimension: 2\nsizes: 3 2\nkinds: vector domain\nencoding: text\naxis "
             "mins: nan 1\n"
             "measurement frame: (0,1,0) (-1,0,0) (0,0,1)\nline skip: 1\n\n\n1, 2, 3, 4, 5, 6\n"}},
           {"input.mha",
            {SampleMetaHeader + "ElementDataFile = LOCAL\n" + shorts,
             SampleMetaHeader +
                 "HeaderSize = 2\nElementNumberOfChannels = 1\nElementDataFile = LIST\ns01.raw\ns02.raw"}}}};
}

}  // namespace vizlet::testing
