#include <vtkDataSet.h>
#include <vtkDataSetWriter.h>
#include <vtkGenericDataObjectReader.h>
#include <vtkGenericDataObjectWriter.h>
#include <vtkNew.h>
#include <vtkPLYReader.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSTLReader.h>
#include <vtkXMLDataObjectWriter.h>
#include <vtkXMLGenericDataObjectReader.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

/// VTK as the second opinion.
class AgainstVtk : public FileTest {
protected:
  std::string DumpWith(auto& reader, const std::string& name) const {
    reader.SetFileName((Folder / name).c_str());
    reader.Update();
    return Dump(converters::FromVtk(*reader.GetOutputDataObject(0)));
  }
};

/// VTK's writers take names for XML, and its readers take some for keywords.
cont::DataSet WithPlainNames(const cont::DataSet& data) {
  cont::DataSet plain(data.GetCellSet(), data.GetCoordinateSystem());
  plain.SetPolygonal(data.IsPolygonal());
  for (cont::Field field : data.GetFields()) {
    field.SetName("field" + std::to_string(plain.GetNumberOfFields()));
    field.SetComponentNames({});
    plain.AddField(field);
  }
  return plain;
}

TEST_F(AgainstVtk, ObjectsKeepEveryBit) {
  cont::DataTree tree;
  tree.Blocks.resize(2);
  for (unsigned seed = 0; seed < 120; ++seed)
    tree.Blocks[1].Blocks.emplace_back(MakeRandomDataSet(static_cast<VtkKind>(seed % 6), seed),
                                       "block " + std::to_string(seed));
  tree.Fields = MakeRandomDataSet(VtkKind::Table, 1).GetFields();
  EXPECT_EQ(Dump(converters::FromVtk(*converters::ToVtk(tree))), Dump(tree));
}

TEST_F(AgainstVtk, BuffersAreSharedAndOutliveTheirFirstOwner) {
  const auto address = [](const cont::DataSet& data) {
    return data.GetField("p").GetData().GetBuffer().Lend().get();
  };
  const void* original = nullptr;
  const vtkNew<vtkPointData> shallow;
  cont::DataSet borrowed;
  {
    const cont::DataSet data = Parse("a.vtk", LegacyTetrahedron);
    original = address(data);
    const auto object = converters::ToVtk(data);
    shallow->ShallowCopy(vtkDataSet::SafeDownCast(object)->GetPointData());
    borrowed = converters::FromVtk(*object).GetLeaves().at(0);
  }
  EXPECT_EQ(address(borrowed), original);
  borrowed = {};
  const std::vector<std::vector<Float32>> reuse(64, std::vector<Float32>(4, 9));
  EXPECT_EQ(shallow->GetScalars()->GetVoidPointer(0), original);
  EXPECT_EQ(shallow->GetScalars()->GetTuple1(0), 1.5);
}

TEST_F(AgainstVtk, ALoanEndsWithVtksLastReference) {
  auto owner = std::make_shared<Float32>(1);
  const std::weak_ptr<Float32> watched = owner;
  cont::DataSet table;
  table.AddField("p", cont::Field::Association::WholeDataSet, cont::BorrowArrayHandle(owner.get(), 1, owner));
  auto object = converters::ToVtk(table);
  owner.reset();
  table = {};
  EXPECT_FALSE(watched.expired());
  object = nullptr;
  EXPECT_TRUE(watched.expired());
}

TEST_F(AgainstVtk, VtkReadsWhatWeWrite) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    cont::DataSet data = MakeRandomDataSet(static_cast<VtkKind>(seed % 5), seed);
    // VTK's reader miscounts bits with several components where it joins the groups of polygonal cells.
    data.RemoveFields([&](const cont::Field& field) {
      return data.IsPolygonal() && field.IsCellField() && field.GetComponentType() == cont::ScalarType::Bit &&
             field.GetNumberOfComponents() > 1;
    });
    const std::string name = std::string("a.") + KindExtensions[seed % 5];
    Write(data, name, {.Compress = static_cast<Compression>(seed / 5 % 4)});
    EXPECT_EQ(DumpWith(*vtkNew<vtkXMLGenericDataObjectReader>(), name), Dump(data));

    Write(data, "a.vtk", {.Version = static_cast<LegacyVersion>(seed / 5 % 2)});
    const vtkNew<vtkGenericDataObjectReader> legacy;
    legacy->ReadAllFieldsOn();
    EXPECT_EQ(DumpWith(*legacy, "a.vtk"), Dump(Read("a.vtk")));
  }
}

TEST_F(AgainstVtk, WeReadEveryEncodingThatVtkWrites) {
  for (unsigned seed = 0; seed < 240 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const cont::DataSet data = WithPlainNames(MakeRandomDataSet(static_cast<VtkKind>(seed % 5), seed));
    const auto object = converters::ToVtk(data);
    const auto writer = vtk::TakeSmartPointer(vtkXMLDataObjectWriter::NewWriter(object->GetDataObjectType()));
    const int way = static_cast<int>(seed / 5);
    writer->SetDataMode(way % 3 == 0 ? vtkXMLWriter::Binary : vtkXMLWriter::Appended);
    writer->SetEncodeAppendedData(way % 3 == 1);
    writer->SetCompressorType(way / 3 % 4);
    writer->SetByteOrder(way / 12 % 2);
    writer->SetHeaderType(way / 24 == 0 ? vtkXMLWriter::UInt32 : vtkXMLWriter::UInt64);
    writer->SetBlockSize(256);
    writer->SetInputData(object);
    writer->SetFileName((Folder / "a.vtu").c_str());
    writer->Write();
    EXPECT_EQ(Dump(Read("a.vtu")), Dump(data));
  }
}

TEST_F(AgainstVtk, WeReadTheMeshesInVtksLegacyFiles) {
  for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    cont::DataSet data = WithPlainNames(
        MakeRandomDataSet(seed % 2 == 0 ? VtkKind::PolyData : VtkKind::UnstructuredGrid, seed));
    // VTK's writer leaves out most of the bytes of bits with several components.
    for (const cont::Field& field : std::vector(data.GetFields())) {
      if (field.GetComponentType() == cont::ScalarType::Bit && field.GetNumberOfComponents() > 1)
        data.RemoveField(field.GetName());
    }
    const auto object = converters::ToVtk(data);
    const vtkNew<vtkDataSetWriter> writer;
    writer->SetFileTypeToBinary();
    writer->SetInputData(object);
    writer->SetFileName((Folder / "a.vtk").c_str());
    writer->Write();
    EXPECT_EQ(Dump(Read("a.vtk")), Dump(data));
  }
}

TEST_F(AgainstVtk, BothReadEachOthersBlocks) {
  cont::DataTree tree;
  tree.Blocks.resize(3);
  tree.Blocks[0] = {MakeRandomTriangles(1), "left wing"};
  tree.Blocks[2].Blocks = {{MakeRandomTriangles(2), "a"}, {MakeRandomTriangles(3), "b"}};
  Write(tree, "a.vtm");
  EXPECT_EQ(DumpWith(*vtkNew<vtkXMLGenericDataObjectReader>(), "a.vtm"), Dump(tree));

  const vtkNew<vtkGenericDataObjectWriter> writer;
  writer->SetFileTypeToBinary();
  writer->SetInputData(converters::ToVtk(tree));
  writer->SetFileName((Folder / "a.vtk").c_str());
  writer->Write();
  EXPECT_EQ(Dump(Read("a.vtk")), Dump(tree));
}

TEST_F(AgainstVtk, VtkReadsOurPieces) {
  cont::DataTree tree;
  tree.Blocks = {Parse("a.vtk", LegacyTetrahedron), Parse("a.vtk", Replaced(LegacyTetrahedron, "23", "7"))};
  Write(tree, "a.pvtu");
  cont::DataSet joined = Read("a.pvtu").GetLeaves().at(0);
  Write(joined, "a.vtu");
  joined.SetPieces({});
  for (const char* name : {"a.pvtu", "a.vtu"})
    EXPECT_EQ(DumpWith(*vtkNew<vtkXMLGenericDataObjectReader>(), name), Dump(joined)) << name;
}

TEST_F(AgainstVtk, VtkReadsOurSurfaces) {
  const cont::DataSet data = MakeRandomTriangles(3);
  for (const bool ascii : {false, true}) {
    for (const char* name : {"a.stl", "a.ply"}) Write(data, name, {.Ascii = ascii});
    EXPECT_EQ(DumpWith(*vtkNew<vtkSTLReader>(), "a.stl"), Dump(data));
    EXPECT_EQ(DumpWith(*vtkNew<vtkPLYReader>(), "a.ply"), Dump(data));
  }
}

}  // namespace
}  // namespace vizlet::testing
