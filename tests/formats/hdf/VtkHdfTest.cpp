#include <csignal>
#include <numeric>

#include <sys/resource.h>

#include <vizlet/cont/Append.h>

#include "tests/formats/hdf/HdfSupport.h"

namespace vizlet::testing {
namespace {

using ::testing::Each;
using ::testing::IsNan;

class VtkHdf : public HdfFileTest {
protected:
  /// Two partitions by the specification: a tetrahedron, and a triangle with a line.
  static void PutMesh(RawHdf& file, const std::string& at = "VTKHDF") {
    file.Set(at, "Version", {2, 0}).SetText(at, "Type", "UnstructuredGrid");
    file.Put(at + "/NumberOfPoints", {4, 3})
        .Put(at + "/NumberOfCells", {1, 2})
        .Put(at + "/NumberOfConnectivityIds", {4, 5});
    file.Put(at + "/Points", {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0, 6, 0, 0, 5, 1, 0}, {7, 3});
    file.Put(at + "/Types", {10, 5, 3})
        .Put(at + "/Offsets", {0, 4, 0, 3, 5})
        .Put(at + "/Connectivity", {0, 1, 2, 3, 0, 1, 2, 2, 0});
    file.Put(at + "/CellData/c", {7, 8, 9}).SetText(at + "/CellData", "Scalars", "c");
  }
  /// Writes that mesh anew, with a change.
  void PutMesh(const std::function<void(RawHdf&)>& change) const {
    std::filesystem::remove(Folder / "a.vtkhdf");
    RawHdf file(Folder / "a.vtkhdf");
    PutMesh(file);
    change(file);
  }

  /// Writes steps at the times 0, 0.5 and so on, and expects each to come back.
  converters::Losses ExpectKept(const std::vector<cont::DataTree>& steps, const WriteOptions& options = {}) {
    cont::TimeSeries series{{}, [&](std::size_t step) { return ++Reads, steps[step]; }};
    while (series.Times.size() < steps.size())
      series.Times.push_back(0.5 * static_cast<Float64>(series.Times.size()));
    converters::Losses losses = converters::WriteFile(GetFormats(), series, Folder / "a.vtkhdf", options);
    const cont::TimeSeries back = Open("a.vtkhdf");
    EXPECT_EQ(back.Times, series.Times);
    for (std::size_t step = 0; step < steps.size(); ++step)
      EXPECT_EQ(Dump(back.Read(step)), Dump(steps[step])) << step;
    return losses;
  }

  static cont::DataSet With(cont::DataSet data, const std::string& name, Int32 value) {
    data.AddCellField(name, std::vector<Int32>(static_cast<std::size_t>(data.GetNumberOfCells()), value));
    return data;
  }

  int Reads = 0;
};

TEST_F(VtkHdf, PartitionsAreThePiecesOfOneMesh) {
  PutMesh([](RawHdf&) {});
  const cont::DataSet data = *Read("a.vtkhdf").Leaf;
  EXPECT_THAT(IdsOf(data), ElementsAre(0, 1, 2, 3, 4, 5, 6, 6, 4));
  EXPECT_THAT(data.GetPieces(), ElementsAre(cont::Piece{4, 1}, cont::Piece{3, 2}));
  EXPECT_THAT(ValuesOf(data, "c"), ElementsAre(7, 8, 9));
  EXPECT_TRUE(data.GetField("c").HasRole(cont::FieldRole::Scalars));
}

TEST_F(VtkHdf, StepsStartAtTheirOffsets) {
  PutMesh([](RawHdf& file) {
    file.Set("VTKHDF/Steps", "NSteps", {3})
        .Put("VTKHDF/Steps/Values", {0.5, 1, 2})
        .Put("VTKHDF/Steps/PartOffsets", {0, 1, 1});
    file.Put("VTKHDF/Steps/PointOffsets", {0, 4, 4}).Put("VTKHDF/Steps/CellOffsets", {0, 1, 1}, {3, 1});
    file.Put("VTKHDF/Steps/ConnectivityIdOffsets", {0, 4, 4})
        .Put("VTKHDF/Steps/CellDataOffsets/d", {0, 1, 3});
    file.Put("VTKHDF/CellData/d", {1, 2, 3, 4, 5}).Put("VTKHDF/FieldData/f", {1, 2, 3, 4, 5, 6}, {3, 2});
    file.Put("VTKHDF/Steps/FieldDataOffsets/f", {0, 0, 1})
        .Put("VTKHDF/Steps/FieldDataSizes/f", {2, 1, 2, 1, 1, 2}, {3, 2});
  });
  const cont::TimeSeries series = Open("a.vtkhdf");
  EXPECT_THAT(series.Times, ElementsAre(0.5, 1, 2));
  EXPECT_THAT(IdsOf(*series.Read(0).Leaf), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(ValuesOf(*series.Read(1).Leaf, "d"), ElementsAre(2, 3));
  const cont::DataSet last = *series.Read(2).Leaf;
  EXPECT_THAT(PointsOf(last), ElementsAre(5, 0, 0, 6, 0, 0, 5, 1, 0));
  EXPECT_THAT(ValuesOf(last, "c"), ElementsAre(8, 9));
  EXPECT_THAT(ValuesOf(last, "d"), ElementsAre(4, 5));
  EXPECT_THAT(ValuesOf(last, "f"), ElementsAre(3, 5));
}

TEST_F(VtkHdf, ACollectionIsArrangedByItsAssemblyAndEachBlockCountsOnce) {
  {
    RawHdf file(Folder / "a.vtkhdf");
    file.Set("VTKHDF", "Version", {2, 1}).SetText("VTKHDF", "Type", "PartitionedDataSetCollection");
    for (const char* block : {"VTKHDF/wall", "VTKHDF/loose"}) PutMesh(file, block);
    file.Link("VTKHDF/Assembly/a/wall", "/VTKHDF/wall").Link("VTKHDF/Assembly/b/wall", "/VTKHDF/wall");
  }
  const cont::DataTree tree = Read("a.vtkhdf");
  ASSERT_EQ(tree.Blocks.size(), 3);
  EXPECT_EQ(tree.Blocks[0].Blocks.at(0).Name, "wall");
  EXPECT_EQ(tree.Blocks[2].Name, "loose");
  EXPECT_EQ(tree.GetNumberOfCells(), 6);
  EXPECT_EQ(Open("a.vtkhdf", {{"blocks", std::string("loose")}}).Read(0).GetNumberOfCells(), 3);
}

TEST_F(VtkHdf, CellsUnderAFinerLevelAreFlagged) {
  RawHdf(Folder / "a.vtkhdf")
      .Set("VTKHDF", "Version", {2, 0})
      .SetText("VTKHDF", "Type", "OverlappingAMR")
      .Set("VTKHDF", "Origin", {10, 0, 0})
      .Set("VTKHDF/Level0", "Spacing", {2, 2, 2})
      .Put("VTKHDF/Level0/AMRBox", {0, 1, 0, 0, 0, -1}, {1, 6})
      .Set("VTKHDF/Level1", "Spacing", {1, 1, 1})
      .Put("VTKHDF/Level1/AMRBox", {2, 2, 0, 1, 0, -1, 3, 3, 0, 1, 0, -1}, {2, 6})
      .Put("VTKHDF/Level1/CellData/c", {1, 2, 3, 4});
  const std::vector<cont::DataSet> boxes = Read("a.vtkhdf").GetLeaves();
  EXPECT_THAT(ValuesOf(boxes.at(0), "vtkGhostType"), ElementsAre(0, 8));
  EXPECT_THAT(ValuesOf(boxes.at(2), "c"), ElementsAre(3, 4));
  EXPECT_EQ(PointsOf(boxes[2])[0], 13);
}

TEST_F(VtkHdf, EveryKindOfDataSetComesBackBitForBit) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const auto kind = static_cast<VtkKind>(seed % 6);
    const cont::DataSet data = MakeRandomDataSet(kind, seed);
    const Id3 size = data.GetCellSet().GetExtent().PointDimensions;
    const converters::Losses losses =
        Write(data, "a.vtkhdf", {.Compress = seed % 5 == 0 ? Compression::Zlib : Compression::None});
    const cont::DataSet back = *Read("a.vtkhdf").Leaf;
    if (kind == VtkKind::RectilinearGrid && size[1] == 1 && size[2] > 1) {
      EXPECT_THAT(losses, Contains(HasSubstr("written as StructuredGrid")));
      EXPECT_EQ(PointsOf(back), PointsOf(data));
    } else {
      EXPECT_THAT(losses, Each(HasSubstr("only Vizlet reads it back")));
      EXPECT_EQ(Dump(back), Dump(data)) << seed;
    }
  }
}

TEST_F(VtkHdf, MeshesAndFieldsMayChangeAtEveryStep) {
  for (const VtkKind kind : {VtkKind::PolyData, VtkKind::UnstructuredGrid, VtkKind::Table}) {
    std::vector<cont::DataTree> steps;
    for (unsigned seed = 0; seed < 4; ++seed) {
      cont::DataSet data = MakeRandomDataSet(kind, seed);
      // Points whose type changes, and integers that some steps lack, are stored as doubles.
      if (!data.IsTable())
        data.AddCoordinateSystem("points",
                                 data.GetCoordinateSystem().GetData().ConvertTo(cont::ScalarType::Float64));
      data.RemoveFields([](const cont::Field& field) {
        return field.GetComponentType() == cont::ScalarType::Int64 ||
               field.GetComponentType() == cont::ScalarType::UInt64;
      });
      steps.emplace_back(seed == 2 && kind != VtkKind::Table
                             ? cont::Append(std::array{data, data}, {.RecordsPieces = true})
                             : data);
    }
    ExpectKept(steps, {.Compress = Compression::Zlib});
  }
}

TEST_F(VtkHdf, AMeshThatStaysIsStoredOnceAndEachStepIsReadOnce) {
  const auto make = [](Int32 value) { return With(MakeRandomTriangles(3), "c", value); };
  EXPECT_THAT(ExpectKept({make(1), make(2), make(3)}), IsEmpty());
  EXPECT_EQ(Reads, 3);
  const RawHdf file(Folder / "a.vtkhdf");
  EXPECT_EQ(file.Get("VTKHDF/Points"), PointsOf(make(1)));
  EXPECT_EQ(file.Get("VTKHDF/Polygons/Connectivity"), IdsOf(make(1)));
  EXPECT_THAT(file.Get("VTKHDF/Steps/PartOffsets"), ElementsAre(0, 0, 0));
}

TEST_F(VtkHdf, BlocksAndFieldsThatComeLateKeepTheirNames) {
  const cont::DataSet mesh = MakeRandomTriangles(3);
  cont::DataTree first;
  first.Blocks = {{mesh, "Assembly"}, {}, {mesh, "."}, {mesh, "."}};
  first.Fields = {{"top", cont::Field::Association::WholeDataSet, cont::make_ArrayHandle({2.5})}};
  cont::DataTree second = first;
  second.Blocks[0].Leaf = With(With(mesh, "a/b", 1), "a_b", 2);
  second.Blocks.emplace_back().Blocks = {{mesh, "in/let é.1"}};
  EXPECT_THAT(ExpectKept({first, first, second, first}), IsEmpty());
  // Other programs find NaN where a step has no values.
  const Numbers stored = RawHdf(Folder / "a.vtkhdf").Get("VTKHDF/Assembly/Assembly/CellData/a_b");
  ASSERT_EQ(std::ssize(stored), 4 * mesh.GetNumberOfCells());
  EXPECT_THAT(stored.front(), IsNan());
  EXPECT_EQ(stored[stored.size() / 2], 2);
}

TEST_F(VtkHdf, ABlockWithACommaOrABackslashInItsNameCanBeChosen) {
  const cont::DataSet mesh = MakeRandomTriangles(3);
  cont::DataTree tree;
  tree.Blocks = {{mesh, "a,b"}, {mesh, "a"}, {mesh, "c\\d"}};
  Write(tree, "a.vtkhdf");
  const cont::DataTree chosen = Open("a.vtkhdf", {{"blocks", std::string(R"(a\,b,c\\d)")}}).Read(0);
  ASSERT_EQ(chosen.Blocks.size(), 2);
  EXPECT_EQ(chosen.Blocks[0].Name, "a,b");
  EXPECT_EQ(chosen.Blocks[1].Name, "c\\d");
}

TEST_F(VtkHdf, TheTimesOfBlocksAreAtTheRootTooWhereVtkLooksThemUp) {
  cont::DataTree tree;
  tree.Blocks = {{MakeRandomTriangles(3), "wall"}};
  EXPECT_THAT(ExpectKept({tree, tree}), IsEmpty());
  EXPECT_THAT(RawHdf(Folder / "a.vtkhdf").Get("VTKHDF/Steps/Values"), ElementsAre(0, 0.5));
}

TEST_F(VtkHdf, UnitsAreKept) {
  cont::DataSet data = With(MakeRandomTriangles(1), "c", 1);
  cont::Field field = data.GetField("c");
  field.SetUnits("m/s²");
  data.AddField(field);
  EXPECT_THAT(Write(data, "a.vtkhdf"), IsEmpty());
  EXPECT_EQ(Read("a.vtkhdf").Leaf->GetField("c").GetUnits(), "m/s²");
}

TEST_F(VtkHdf, AGridThatChangesIsWrittenAsAMeshAndSaysSo) {
  const std::array grids{MakeRandomDataSet(VtkKind::Image, 1), MakeRandomDataSet(VtkKind::Image, 2)};
  EXPECT_THAT(converters::WriteFile(GetFormats(), {{0, 1}, [&](std::size_t step) { return grids.at(step); }},
                                    Folder / "a.vtkhdf"),
              Contains(HasSubstr("the kind of a grid")));
  EXPECT_EQ(PointsOf(*Open("a.vtkhdf").Read(1).Leaf), PointsOf(grids[1]));
}

TEST_F(VtkHdf, AFileCutAnywhereIsRefused) {
  Write(MakeRandomDataSet(VtkKind::UnstructuredGrid, 1), "whole.vtkhdf");
  const std::string bytes = Folder.Get("whole.vtkhdf");
  for (std::size_t size = bytes.size() - 1; size > 100; size = size * 9 / 10)
    ExpectRefused("a.vtkhdf", bytes.substr(0, size), "cut short");
}

TEST_F(VtkHdf, AChunkOfAnotherSizeThanItsValuesIsRefused) {
  for (const bool deflates : {false, true}) {
    PutMesh([&](RawHdf& file) {
      const hid_t chunked = H5Pcreate(H5P_DATASET_CREATE);
      H5Pset_chunk(chunked, 1, std::array<hsize_t, 1>{3}.data());
      if (deflates) H5Pset_deflate(chunked, 1);
      file.Put("VTKHDF/CellData/c", {1, 2, 3}, {3}, chunked);
      H5Pclose(chunked);
    });
    std::string bytes = Folder.Get("a.vtkhdf");
    for (const std::string_view size :
         {std::string_view("\x10\xff\xff\xff"), std::string_view("\x08\0\0\0", 4)}) {
      // The first chunk's size follows the 24 bytes that start a node of the chunks' tree.
      bytes.replace(bytes.rfind("TREE\1") + 24, 4, size);
      ExpectRefused("a.vtkhdf", bytes, "24 bytes");
    }
  }
}

TEST_F(VtkHdf, ChunksOfAnyShapeAndFilterGiveTheirValues) {
  Numbers values(5 * 4 * 3 * 2);
  std::iota(values.begin(), values.end(), -7);
  using Chunk = std::array<hsize_t, 4>;
  for (const Chunk& chunk : {Chunk{5, 4, 3, 2}, Chunk{2, 4, 3, 2}, Chunk{2, 3, 2, 1}, Chunk{1, 1, 3, 2}}) {
    for (const int filters : {0, 1, 2, 3}) {
      for (const hid_t type : {H5T_STD_I8LE, H5T_STD_I16BE, H5T_IEEE_F32LE, H5T_STD_I64LE}) {
        const hid_t chunked = H5Pcreate(H5P_DATASET_CREATE);
        H5Pset_chunk(chunked, 4, chunk.data());
        if (filters > 1) H5Pset_shuffle(chunked);
        if (filters > 0) H5Pset_deflate(chunked, 1);
        if (filters > 2) H5Pset_fletcher32(chunked);
        RawHdf(Folder / "a.vtkhdf")
            .Set("VTKHDF", "Version", {1, 0})
            .Set("VTKHDF", "WholeExtent", {0, 2, 0, 3, 0, 4})
            .Put("VTKHDF/PointData/p", values, {5, 4, 3, 2}, chunked, type);
        H5Pclose(chunked);
        EXPECT_EQ(ValuesOf(*Read("a.vtkhdf").Leaf, "p"), values) << chunk[0] << ' ' << filters;
      }
    }
  }
}

TEST_F(VtkHdf, CompressedStepsThatEndWithinAChunkAreWholeForHdf5Itself) {
  std::vector<cont::DataTree> steps;
  Numbers all;
  for (const std::size_t rows : {700U, 5U, 2500U, 1U, 894U}) {
    Numbers column(rows);
    std::iota(column.begin(), column.end(), static_cast<Float64>(all.size()) + 0.25);
    all.insert(all.end(), column.begin(), column.end());
    cont::DataSet table;
    table.AddField("t", cont::Field::Association::WholeDataSet,
                   cont::make_ArrayHandleMove(std::move(column)));
    steps.emplace_back(table);
  }
  ExpectKept(steps, {.Compress = Compression::Zlib});
  EXPECT_EQ(RawHdf(Folder / "a.vtkhdf").Get("VTKHDF/RowData/t"), all);
}

TEST_F(VtkHdf, DamageIsRefusedWithItsCause) {
  const auto expectRefused = [&](const std::string& cause, const std::function<void(RawHdf&)>& change) {
    PutMesh(change);
    EXPECT_THAT(Refusal("a.vtkhdf"), AllOf(HasSubstr("a.vtkhdf"), HasSubstr(cause)));
  };
  expectRefused("never written", [](RawHdf& file) { file.Put("VTKHDF/CellData/c", {}, {3}); });
  expectRefused("never written", [](RawHdf& file) {
    const hid_t chunked = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(chunked, 2, std::array<hsize_t, 2>{1000, 3}.data());
    file.Put("VTKHDF/NumberOfPoints", {1e10, 3}).Put("VTKHDF/Points", {}, {hsize_t{1} << 35, 3}, chunked);
    H5Pclose(chunked);
  });

  expectRefused("too few", [](RawHdf& file) { file.Put("VTKHDF/NumberOfPoints", {4, 1e11}); });
  expectRefused("2 values for 3 cells", [](RawHdf& file) { file.Put("VTKHDF/CellData/c", {1, 2}); });
  expectRefused("out of range", [](RawHdf& file) { file.Put("VTKHDF/Types", {10, 261, 3}); });
  expectRefused("uses point 3", [](RawHdf& file) {
    file.Put("VTKHDF/Connectivity", {0, 1, 2, 3, 0, 1, 3, 2, 0});
  });
  expectRefused("version 3.0", [](RawHdf& file) { file.Set("VTKHDF", "Version", {3, 0}); });
  expectRefused("HyperTreeGrid", [](RawHdf& file) { file.SetText("VTKHDF", "Type", "HyperTreeGrid"); });
}

TEST_F(VtkHdf, AVirtualArrayNeedsItsPart) {
  PutMesh([](RawHdf& file) {
    const hid_t mapped = H5Pcreate(H5P_DATASET_CREATE);
    const hid_t space = H5Screate_simple(1, std::array<hsize_t, 1>{3}.data(), nullptr);
    H5Pset_virtual(mapped, space, "part.h5", "c", space);
    file.Put("VTKHDF/CellData/c", {}, {3}, mapped);
    for (const hid_t id : {mapped, space}) H5Idec_ref(id);
  });
  EXPECT_THAT(Refusal("a.vtkhdf"), AllOf(HasSubstr("part.h5"), HasSubstr("no such file")));
  RawHdf(Folder / "part.h5").Put("c", {4, 5, 6});
  EXPECT_THAT(ValuesOf(*Read("a.vtkhdf").Leaf, "c"), ElementsAre(4, 5, 6));
}

TEST_F(VtkHdf, AFullDiskIsAnErrorWhereverItComes) {
  const cont::DataSet data = MakeRandomDataSet(VtkKind::UnstructuredGrid, 1);
  const auto write = [&] {
    converters::WriteFile(GetFormats(), {{0, 1}, [&](std::size_t) { return data; }}, Folder / "a.vtkhdf",
                          {.Compress = Compression::Zlib});
  };
  write();
  const std::string earlier = Folder.Get("a.vtkhdf");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  for (rlim_t size = earlier.size() - 1; size > 1000; size = size * 3 / 4) {
    const rlimit small{size, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    const std::string error = ErrorOf(write);
    setrlimit(RLIMIT_FSIZE, &usual);
    EXPECT_THAT(error, AllOf(HasSubstr("cannot write"), HasSubstr("too large"))) << size;
  }
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(Folder.List(), ElementsAre("a.vtkhdf"));
  write();
  EXPECT_TRUE(Folder.Get("a.vtkhdf") == earlier);
}

}  // namespace
}  // namespace vizlet::testing
