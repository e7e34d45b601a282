#include <vtkDataAssembly.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkXMLPartitionedDataSetCollectionReader.h>

#include <vizlet/cont/Append.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

class PartitionWriter : public FileTest {
protected:
  static cont::DataSet MakeTwoPieces() {
    return cont::Append(std::array{MakeRandomTriangles(1), MakeRandomTriangles(2)}, {.RecordsPieces = true});
  }

  static cont::DataTree MakeGroup(const std::string& name, const std::vector<cont::DataTree>& blocks) {
    cont::DataTree group;
    group.Name = name;
    group.Blocks = blocks;
    return group;
  }
};

TEST_F(PartitionWriter, ThePiecesOfAMeshComeBackFromEverySet) {
  for (const char* name : {"a.vtpd", "a.vtpc", "a.vtm", "a.pvd"}) {
    EXPECT_THAT(Write(MakeTwoPieces(), name), IsEmpty());
    const std::vector<cont::DataSet> leaves = Read(name).GetLeaves();
    ASSERT_EQ(leaves.size(), 1U) << name;
    EXPECT_EQ(Dump(leaves[0]), Dump(MakeTwoPieces())) << name;
    EXPECT_EQ(leaves[0].GetPieces(), MakeTwoPieces().GetPieces()) << name;
  }
}

TEST_F(PartitionWriter, GroupsBecomeAnAssemblyThatWeAndVtkRead) {
  const cont::DataTree tree =
      MakeGroup("", {MakeGroup("walls", {{MakeTwoPieces(), "left"}, {MakeRandomTriangles(3), "right"}}),
                     {MakeRandomTriangles(4), "2 <inlets>"},
                     MakeGroup("dataset", {MakeRandomTriangles(5)}),
                     MakeGroup("none", {})});
  EXPECT_THAT(Write(tree, "a.vtpc"), IsEmpty());
  EXPECT_EQ(Dump(MakeGroup("", Read("a.vtpc").Blocks)), Dump(tree));

  const vtkNew<vtkXMLPartitionedDataSetCollectionReader> reader;
  reader->SetFileName((Folder / "a.vtpc").c_str());
  reader->Update();
  auto& read = *vtkPartitionedDataSetCollection::SafeDownCast(reader->GetOutputDataObject(0));
  EXPECT_EQ(read.GetPartitionedDataSet(0)->GetNumberOfPartitions(), 2U);
  const vtkDataAssembly& assembly = *read.GetDataAssembly();
  EXPECT_THAT(assembly.GetDataSetIndices(assembly.FindFirstNodeWithName("walls")), ElementsAre(0, 1));
}

}  // namespace
}  // namespace vizlet::testing
