// Arrays of many blocks, which are compressed, encoded and read on several threads.
#include <numeric>
#include <random>
#include <set>

#include <vtkDataSet.h>
#include <vtkNew.h>
#include <vtkXMLImageDataReader.h>
#include <vtkXMLImageDataWriter.h>

#include <vizlet/cont/data/DataSetBuilderStructured.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

/// A grid with a field of a few values, which ends in a short block, and one of noise, which fills its last.
cont::DataSet MakeGridOfManyBlocks() {
  const Id3 size(64, 32, 53);
  cont::DataSet grid = cont::DataSetBuilderUniform::Create(size);
  std::mt19937_64 random(3);
  std::vector<Int32> few(static_cast<std::size_t>(grid.GetNumberOfPoints()));
  std::vector<Vec<UInt64, 4>> noise(few.size());
  for (Int32& value : few) value = static_cast<Int32>(random() % 5);
  for (auto& value : noise) value = {random(), random(), random(), random()};
  grid.AddPointField("few", few);
  grid.AddPointField("noise", noise);
  return grid;
}

bool HaveSameBytes(const cont::Field& a, const cont::Field& b, std::size_t firstOfB = 0) {
  const cont::Buffer part = a.GetData().GetBuffer();
  const cont::Buffer whole = b.GetData().GetBuffer();
  return std::string_view(static_cast<const char*>(whole.Lend().get()), whole.GetNumberOfBytes())
             .substr(firstOfB, part.GetNumberOfBytes()) ==
         std::string_view(static_cast<const char*>(part.Lend().get()), part.GetNumberOfBytes());
}

using LargeXml = FileTest;

TEST_F(LargeXml, HasTheSameBytesAtAnyThreadCountAndVtkReadsIt) {
  const cont::DataSet grid = MakeGridOfManyBlocks();
  for (const Compression method : {Compression::None, Compression::Zlib, Compression::Lz4}) {
    std::set<std::string> files;
    for (const int threads : {1, 2, 7, 0}) {
      cont::SetThreadCount(threads);
      Write(grid, "a.vti", {.Compress = method});
      files.insert(Folder.Get("a.vti"));
    }
    EXPECT_EQ(files.size(), 1U);
    const vtkNew<vtkXMLImageDataReader> reader;
    reader->SetFileName((Folder / "a.vti").c_str());
    reader->Update();
    for (const cont::DataTree& read : {Read("a.vti"), converters::FromVtk(*reader->GetOutputAsDataSet())}) {
      for (const cont::Field& field : grid.GetFields())
        EXPECT_TRUE(HaveSameBytes(field, read.Leaf->GetField(field.GetName()))) << field.GetName();
    }
  }
}

TEST_F(LargeXml, RisingIdsTakeAboutAsLittleRoomAsFromVtk) {
  cont::DataSet grid = cont::DataSetBuilderUniform::Create(Id3(50));
  std::vector<Int32> ids(125'000);
  std::iota(ids.begin(), ids.end(), 0);
  grid.AddPointField("ids", ids);
  Write(grid, "a.vti");
  const vtkNew<vtkXMLImageDataWriter> writer;
  writer->SetInputData(converters::ToVtk(grid));
  writer->SetFileName((Folder / "b.vti").c_str());
  writer->SetCompressionLevel(1);
  writer->EncodeAppendedDataOff();
  writer->Write();
  EXPECT_LT(Folder.Get("a.vti").size(), Folder.Get("b.vti").size() * 6 / 5);
}

TEST_F(LargeXml, ABlockThatFailsItsChecksumIsRefused) {
  Write(MakeGridOfManyBlocks(), "a.vti");
  std::string bytes = Folder.Get("a.vti");
  bytes[bytes.size() / 2] ^= 1;
  ExpectRefused("b.vti", bytes, "damaged");
}

TEST_F(LargeXml, GivesItsLayersInEveryEncoding) {
  const cont::DataSet grid = MakeGridOfManyBlocks();
  for (int form = 0; form < 6; ++form) {
    const vtkNew<vtkXMLImageDataWriter> writer;
    writer->SetInputData(converters::ToVtk(grid));
    writer->SetFileName((Folder / "a.vti").c_str());
    writer->SetCompressorType(form % 2 == 0 ? vtkXMLWriter::NONE : vtkXMLWriter::LZ4);
    writer->SetDataMode(form / 2 == 0 ? vtkXMLWriter::Binary : vtkXMLWriter::Appended);
    writer->SetEncodeAppendedData(form / 2 == 1);
    writer->Write();
    const plugin::FileReader file = converters::OpenShares(GetFormats(), Folder / "a.vti", {});
    for (const Id first : {0, 1, 17, 18, 19, 50}) {
      const cont::DataSet slab = *file.Read(0, {.Extent = RangeId3(0, 1, 0, 1, first, first + 3)}).Leaf;
      ASSERT_EQ(slab.GetNumberOfPoints(), 64 * 32 * 3);
      const auto before = static_cast<std::size_t>(64 * 32 * first);
      EXPECT_TRUE(HaveSameBytes(slab.GetField("few"), grid.GetField("few"), 4 * before))
          << form << ' ' << first;
      EXPECT_TRUE(HaveSameBytes(slab.GetField("noise"), grid.GetField("noise"), 32 * before))
          << form << ' ' << first;
    }
  }
}

}  // namespace
}  // namespace vizlet::testing
