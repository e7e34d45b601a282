#include "tests/formats/scans/ReaderTest.h"

namespace vizlet::testing {
namespace {

class ScanTest : public ReaderTest {
protected:
  static std::vector<Float64> Place(const cont::DataTree& tree, Id point) {
    const Vec3f_64 place = tree.GetLeaves().at(0).GetCoordinateSystem().GetPoints().ReadPortal().Get(point);
    return {place[0], place[1], place[2]};
  }

  void ExpectSample(const std::string& name, const std::string& bytes) const {
    SCOPED_TRACE(name);
    Folder.Put(name, bytes);
    const cont::TimeSeries series = Open(name);
    ASSERT_THAT(series.Times, ElementsAre(0, 0.5));
    const cont::DataTree last = series.Read(1);
    EXPECT_THAT(Values(last, "values"), ElementsAre(8, 9, 10, 11, 12, 13, 14, 15));
    EXPECT_THAT(Place(last, 1), Pointwise(DoubleNear(1e-6), {10, 22, 30}));
    EXPECT_THAT(Place(last, 7), Pointwise(DoubleNear(1e-6), {7, 22, 26}));
    EXPECT_NEAR(Size(last), 24, 1e-5);
  }

  const std::string Shorts = BytesOf<Int16>(Ramp(16));
};

TEST_F(ScanTest, NrrdVoxelsLieInTheWorldInEveryEncoding) {
  ExpectSample("raw.nrrd", SampleNrrdHeader + '\n' + Shorts);
  ExpectSample("CRLF.NRRD", Replaced(SampleNrrdHeader + '\n', "\n", "\r\n") + Shorts);
  ExpectSample("big.nrrd", Replaced(SampleNrrdHeader, "little", "big") + '\n' +
                               BytesOf<Int16>(Ramp(16), std::endian::big));
  ExpectSample("gzip.nrrd", Replaced(SampleNrrdHeader, "raw", "gzip") + '\n' + Gzipped(Shorts.substr(0, 9)) +
                                Gzipped(Shorts.substr(9)));
  ExpectSample("text.nrrd",
               Replaced(SampleNrrdHeader, "raw", "ascii") + "\n0 1 2 3 4 5 6 7\n8 9 10 11 12 13 14 15\n");
}

TEST_F(ScanTest, HeadersFindTheirDataFiles) {
  Folder.Put("my data.raw", "line\nxy" + Shorts);
  ExpectSample("skips.nhdr", SampleNrrdHeader + "line skip: 1\nbyte skip: 2\ndata file: my data.raw");
  ExpectSample("end.mhd", SampleMetaHeader + "HeaderSize = -1\nElementDataFile = my data.raw\n");
  Folder.Put("s09.raw", Shorts.substr(0, 16));
  Folder.Put("s10.raw", Shorts.substr(16));
  ExpectSample("format.nhdr", SampleNrrdHeader + "datafile: s%02d.raw 9 10 1\n");
  ExpectSample("list.mhd", SampleMetaHeader + "ElementDataFile = LIST 3D\ns09.raw\ns10.raw\n");
  ExpectCutsRefused("list.mhd", "s10.raw");
  ExpectRefused("lost.mhd", SampleMetaHeader + "ElementDataFile = gone.raw\n", "\"gone.raw\" is missing");
}

TEST_F(ScanTest, MetaImageVoxelsLieInTheWorld) {
  ExpectSample("a.mha", SampleMetaHeader + "ElementDataFile = LOCAL\n" + Shorts);
  ExpectSample("z.mha",
               SampleMetaHeader + "CompressedData = True\nElementDataFile = LOCAL\n" + Gzipped(Shorts));
}

TEST_F(ScanTest, NiftiVoxelsLieInTheWorldInEveryForm) {
  ExpectSample("qform.nii", NiftiSample().GetFile());
  // This matrix is right-handed, and the quaternion is not.
  Folder.Put("both.nii", NiftiSample{.Matrix = {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0}}.GetFile());
  EXPECT_THAT(Place(Open("both.nii").Read(0), 7), ElementsAre(2, 3, 4));
  ExpectSample("two.nii.gz", Gzipped(NiftiSample{.IsVersion2 = true, .Order = std::endian::big}.GetFile()));
  const std::string header = NiftiSample{.IsPair = true}.GetHeader();
  ExpectRefused("pair.hdr", header, "pair.img, is missing");
  ExpectSample("pair.img", Shorts);
  ExpectSample("pair.hdr", header);
}

TEST_F(ScanTest, NiftiMayHaveSeveralGzipMembersOrSevenAxesAndAnalyzeIsScaled) {
  const std::string file = NiftiSample().GetFile();
  ExpectSample("members.nii.gz", Gzipped(file.substr(0, 360)) + Gzipped(file.substr(360)));
  Folder.Put("axes.nii", NiftiSample{.Sizes = {7, 2, 1, 1, 2, 1, 2, 2}}.GetFile());
  EXPECT_THAT(Values(Open("axes.nii").Read(1), "values"), ElementsAre(2, 6, 10, 14, 3, 7, 11, 15));
  Folder.Put("old.img.gz", Gzipped(Shorts));
  Folder.Put("old.hdr", NiftiSample{.IsPair = true, .Scaling = {2, 1}}.GetHeader().replace(344, 4, 4, '\0'));
  EXPECT_THAT(Values(Open("old.hdr").Read(0), "values"), ElementsAre(1, 3, 5, 7, 9, 11, 13, 15));
  EXPECT_THAT(Place(Open("old.hdr").Read(0), 7), ElementsAre(2, 3, 4));
}

TEST_F(ScanTest, AShearedMatrixOverridesTheQuaternionAndValuesAreScaled) {
  Folder.Put("a.nii",
             NiftiSample{.Scaling = {0.5, -1}, .Matrix = {2, 1, 0, 5, 0, 3, 0, 6, 0, 0, 4, 7}}.GetFile());
  const cont::DataTree first = Open("a.nii").Read(0);
  EXPECT_THAT(Values(first, "values"), ElementsAre(-1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5));
  EXPECT_THAT(Place(first, 7), Pointwise(DoubleNear(1e-12), {8, 9, 11}));
  EXPECT_NEAR(Size(first), 24, 1e-12);
}

TEST_F(ScanTest, ComponentsComeTogetherInTheOrderOfFilters) {
  const cont::DataSet tensors =
      Parse("a.nii", NiftiSample{.Sizes = {5, 2, 1, 1, 1, 6, 1, 1}, .Intent = 1005}.GetFile());
  EXPECT_THAT(Values(tensors, "values"), ElementsAre(0, 4, 10, 2, 8, 6, 1, 5, 11, 3, 9, 7));
  const auto turned = [&](const std::string& kindAndSize) {
    return Values(Parse("a.nrrd",
                        "NRRD0005\ntype: float\ndimension: 2\nencoding: text\nmeasurement frame: (0,1,0) "
                        "(-1,0,0) (0,0,1)\n" +
                            kindAndSize + " 1\n\n1, 2, 3, 4, 5, 6\n"),
                  "values");
  };
  EXPECT_THAT(turned("kinds: vector domain\nsizes: 3"), ElementsAre(-2, 1, 3));
  EXPECT_THAT(turned("kinds: 3D-symmetric-matrix domain\nsizes: 6"), ElementsAre(4, 1, 6, -2, 3, -5));
}

TEST_F(ScanTest, AFileThatIsCutAnywhereIsRefused) {
  const std::pair<const char*, std::string> files[] = {
      {"a.nrrd", SampleNrrdHeader + '\n' + Shorts},
      {"z.nrrd", Replaced(SampleNrrdHeader, "raw", "gz") + '\n' + Gzipped(Shorts)},
      {"a.mha", SampleMetaHeader + "ElementDataFile = LOCAL\n" + Shorts},
      {"a.nii", NiftiSample().GetFile()},
      {"a.nii.gz", Gzipped(NiftiSample().GetFile())}};
  for (const auto& [name, bytes] : files) {
    Folder.Put(name, bytes);
    ExpectCutsRefused(name, name);
  }
}

TEST_F(ScanTest, WhatCannotBeReadIsRefusedByName) {
  ExpectRefused("a.nrrd", Replaced(SampleNrrdHeader, "raw", "bzip2") + '\n' + Shorts, "\"bzip2\"");
  ExpectRefused("b.nrrd", Replaced(SampleNrrdHeader, "(0,0,-4)", "(0,4,0)") + '\n' + Shorts, "no volume");
  ExpectRefused("a.nii", NiftiSample{.Intent = 3002}.GetFile(), "CIFTI");
  ExpectRefused("b.nii", NiftiSample().GetFile().replace(70, 2, BytesOf<Int16>({1536})), "datatype is 1536");
  std::string damaged = Gzipped(NiftiSample().GetFile());
  ++damaged[380];
  ExpectRefused("a.nii.gz", damaged, "damaged");
}

}  // namespace
}  // namespace vizlet::testing
