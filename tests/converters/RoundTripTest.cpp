#include <clocale>
#include <cstdlib>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

class RoundTrip : public FileTest {
protected:
  void ExpectSameBits(const cont::DataTree& tree, const std::string& name,
                      const WriteOptions& options = {}) const {
    SCOPED_TRACE(name + (options.Ascii ? " as text" : ""));
    EXPECT_THAT(Write(tree, name, options), IsEmpty());
    ASSERT_EQ(Dump(Read(name)), Dump(tree));
  }
};

TEST_F(RoundTrip, XmlKeepsEveryBit) {
  for (unsigned seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const cont::DataSet data = MakeRandomDataSet(static_cast<VtkKind>(seed % 6), seed);
    const std::string extension = KindExtensions[seed % 6];
    ExpectSameBits(data, "a." + extension, {.Ascii = true});
    ExpectSameBits(data, "a." + extension, {.Compress = static_cast<Compression>(seed / 6 % 4)});
    if (!data.IsTable()) ExpectSameBits(data, "a.p" + extension);
  }
}

TEST_F(RoundTrip, LegacyKeepsEveryBitOrSaysWhatItCannot) {
  for (unsigned seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const cont::DataSet data = MakeRandomDataSet(static_cast<VtkKind>(seed % 6), seed);
    const WriteOptions options{.Ascii = seed / 6 % 2 == 0,
                               .Version = static_cast<LegacyVersion>(seed / 12 % 2)};
    const bool isRotated = seed % 6 == 0 && data.GetCoordinateSystem().GetUniformGrid().IsRotated();
    const bool losesStart =
        options.Version == LegacyVersion::V4_2 && data.GetCellSet().GetExtent().Start != Id3(0);
    if (!isRotated && !losesStart) {
      ExpectSameBits(data, "a.vtk", options);
      continue;
    }
    EXPECT_THAT(Write(data, "a.vtk", options), Contains(HasSubstr(isRotated ? "direction" : "first point")));
    const cont::DataSet read = Read("a.vtk").GetLeaves().at(0);
    EXPECT_THAT(NumbersOf(read.GetCoordinateSystem().GetData()),
                ::testing::Pointwise(::testing::DoubleNear(isRotated ? 0 : 1e-7),
                                     NumbersOf(data.GetCoordinateSystem().GetData())));
  }
}

TEST_F(RoundTrip, BlocksKeepTheirNamesGapsAndFields) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    cont::DataTree group;
    group.Name = "walls & <doors>";
    for (unsigned kind = 0; kind < 6; ++kind)
      group.Blocks.emplace_back(MakeRandomDataSet(static_cast<VtkKind>(kind), seed), kind > 0 ? "\"é\"" : "");
    cont::DataTree tree;
    tree.Blocks = {{}, group, group.Blocks[3]};
    tree.Fields = MakeRandomDataSet(VtkKind::Table, seed).GetFields();
    ExpectSameBits(tree, "a & b.vtm", {.Ascii = seed % 2 == 0});
    ExpectSameBits(tree, "a.pvd");
  }
}

TEST_F(RoundTrip, PiecesKeepTheirBoundaries) {
  for (unsigned seed = 0; seed < 60 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const VtkKind kind = seed % 2 == 0 ? VtkKind::PolyData : VtkKind::UnstructuredGrid;
    cont::DataTree tree;
    std::vector<cont::Piece> pieces;
    for (unsigned piece = 0; piece < 3; ++piece) {
      const cont::DataSet whole = MakeRandomDataSet(kind, seed + 100 * piece);
      cont::DataSet part(whole.GetCellSet(), whole.GetCoordinateSystem());
      part.AddCellField("rank",
                        std::vector<UInt32>(static_cast<std::size_t>(part.GetNumberOfCells()), piece));
      tree.Blocks.emplace_back(part);
      pieces.push_back({part.GetNumberOfPoints(), part.GetNumberOfCells()});
    }
    const std::string extension = KindExtensions[static_cast<int>(kind)];
    EXPECT_THAT(Write(tree, "a.p" + extension), ElementsAre(HasSubstr("3 blocks")));
    const cont::DataTree joined = Read("a.p" + extension);
    EXPECT_EQ(joined.GetLeaves().at(0).GetPieces(), pieces);
    ExpectSameBits(joined, "b." + extension, {.Ascii = seed % 4 < 2});
    ExpectSameBits(joined, "b.p" + extension);
    EXPECT_THAT(Write(joined, "b.vtk"), ElementsAre(HasSubstr("3 pieces")));
  }
}

TEST_F(RoundTrip, ATimeSeriesKeepsItsTimes) {
  const cont::TimeSeries series{{-1e-300, 0.1, 1.0 / 3}, [](std::size_t step) {
                                  return MakeRandomDataSet(VtkKind::PolyData, static_cast<unsigned>(step));
                                }};
  EXPECT_THAT(converters::WriteFile(GetFormats(), series, Folder / "a.pvd"), IsEmpty());
  const cont::TimeSeries read = converters::OpenFile(GetFormats(), Folder / "a.pvd");
  ASSERT_EQ(read.Times, series.Times);
  for (std::size_t step = 0; step < 3; ++step) EXPECT_EQ(Dump(read.Read(step)), Dump(series.Read(step)));

  for (const char* name : {"a.vtp", "a.pvtp", "a.vtm"}) {
    EXPECT_THAT(converters::WriteFile(GetFormats(), series, Folder / name),
                ElementsAre(HasSubstr("3 time steps")));
    EXPECT_THAT(converters::OpenFile(GetFormats(), Folder / name).Times, ElementsAre(-1e-300)) << name;
  }
}

TEST_F(RoundTrip, SurfaceFormatsKeepTriangles) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    cont::DataSet data = MakeRandomTriangles(seed);
    ExpectSameBits(data, "a.stl", {.Ascii = seed % 2 == 0});
    const std::vector<Float64> places = NumbersOf(data.GetCoordinateSystem().GetData());

    std::vector<Vec3f_64> fine;
    for (std::size_t i = 0; i < places.size(); i += 3)
      fine.emplace_back(places[i] / 3, places[i + 1] + 0.1, places[i + 2]);
    data.AddCoordinateSystem("points", cont::make_ArrayHandleMove(std::move(fine)));
    EXPECT_THAT(Write(data, "a.stl"), ElementsAre(HasSubstr("double precision")));
    EXPECT_THAT(Write(data, "a.obj"), IsEmpty());
    EXPECT_EQ(Dump(Read("a.obj")).find(Dump(data)), 0U);

    cont::Field normals = cont::make_FieldPoint("Normals", data.GetCoordinateSystem().GetData());
    normals.SetRole(cont::FieldRole::Normals);
    data.AddField(normals);
    data.AddPointField("quality",
                       std::vector<Float64>(places.begin(), places.begin() + data.GetNumberOfPoints()));
    data.AddCellField("tag", std::vector<Int16>(static_cast<std::size_t>(data.GetNumberOfCells()), -7));
    ExpectSameBits(data, "a.ply", {.Ascii = seed % 2 == 0});
  }
}

TEST_F(RoundTrip, CsvKeepsNamesAndValues) {
  for (unsigned seed = 0; seed < 200 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const cont::DataSet table = MakeRandomDataSet(VtkKind::Table, seed);
    Write(table, "a.csv");
    const cont::DataSet read = Read("a.csv").GetLeaves().at(0);
    ASSERT_EQ(read.GetNumberOfFields(), table.GetNumberOfFields());
    for (const cont::Field& field : table.GetFields()) {
      const cont::UnknownArrayHandle values = read.GetField(field.GetName()).GetData();
      const bool isText = field.GetComponentType() == cont::ScalarType::String;

      cont::DataSet got;
      cont::DataSet wanted;
      got.AddField(field.WithData(isText ? values : values.ConvertTo(field.GetComponentType())));
      wanted.AddField(field);
      EXPECT_EQ(Dump(got), Dump(wanted));
    }
  }
}

TEST_F(RoundTrip, EmptyDataSetsComeBackEmpty) {
  cont::DataSet empty(cont::CellSetExplicit<>(), {});
  empty.AddPointField("p", std::vector<Float32>());
  for (const char* extension : {"vtk", "vtu", "vtp", "vti", "vtr", "vts", "pvtu", "pvtp", "pvti", "pvtr",
                                "pvts", "vtm", "pvd", "stl", "ply", "obj"}) {
    for (const bool ascii : {false, true}) {
      const std::string name = std::string("a.") + extension;
      Write(empty, name, {.Ascii = ascii});
      const cont::DataSet read = Read(name).GetLeaves().at(0);
      EXPECT_EQ(read.GetNumberOfPoints() + read.GetNumberOfCells(), 0) << name;
      EXPECT_FALSE(read.IsTable()) << name;
    }
  }
}

TEST_F(RoundTrip, IdsKeepTheirTypeAndAllTheirBits) {
  cont::DataSet data = Parse("a.vtk", LegacyTetrahedron);
  cont::Field ids = cont::make_FieldPoint("ids", cont::make_ArrayHandle<Int64>({0, -1, 7, 2147483647}));
  ids.SetIdType(true);
  ids.SetRole(cont::FieldRole::GlobalIds);
  data.AddField(ids);
  for (const char* name : {"a.vtk", "a.vtu"}) ExpectSameBits(data, name);
  data.AddField(ids.WithData(cont::make_ArrayHandle<Int64>({0, -1, 7, 9007199254740993})));
  ExpectSameBits(data, "a.vtu", {.Ascii = true});
  EXPECT_THAT(Write(data, "a.vtk"), ElementsAre(HasSubstr("id type")));
  EXPECT_EQ(
      Read("a.vtk").GetLeaves().at(0).GetField("ids").GetData().GetComponents<Int64>().ReadPortal().Get(3),
      9007199254740993);
}

TEST_F(RoundTrip, ArraysLargerThanTheReadersWindowsSurvive) {
  constexpr Int32 count = 400'003;
  std::vector<Vec3f_64> points;
  std::vector<Int32> ids;
  for (Int32 i = 0; i < count; ++i) {
    points.emplace_back(i / 7.0, -i, 1e-9 * i);
    ids.insert(ids.end(), {i, count - 1 - i});
  }
  cont::CellSetSingleType<> lines;
  lines.Fill(count, CELL_SHAPE_LINE, 2, cont::make_ArrayHandle(ids, CopyFlag::On));
  const cont::DataSet data(lines, {"points", cont::make_ArrayHandleMove(std::move(points))});
  const std::pair<const char*, WriteOptions> ways[] = {
      {"a.vtk", {.Ascii = true, .Version = LegacyVersion::V4_2}},
      {"a.vtk", {}},
      {"a.vtu", {.Ascii = true}},
      {"a.vtu", {.Compress = Compression::Lz4}},
      {"a.vtu", {.Compress = Compression::None}}};
  for (const auto& [name, options] : ways) {
    Write(data, name, options);
    const cont::DataSet read = Read(name).GetLeaves().at(0);
    EXPECT_TRUE(NumbersOf(read.GetCoordinateSystem().GetData()) ==
                NumbersOf(data.GetCoordinateSystem().GetData()));
    EXPECT_TRUE(NumbersOf(read.GetCellSet().GetConnectivity()) == NumbersOf(lines.GetConnectivity()));
    EXPECT_EQ(read.GetCellSet().GetKind(), cont::CellSetKind::SingleType);
    EXPECT_TRUE(read.GetCellSet().GetConnectivity().IsNarrow());
  }
}

TEST_F(RoundTrip, TheLocaleChangesNothing) {
  const auto convertAll = [&] {
    std::string all = Dump(Parse("fortran.vtk", Replaced(LegacyTetrahedron, "1.5", "0.15D+01")));
    for (const std::string name : {"a.vtk", "a.vtp", "a.stl", "a.ply", "a.obj", "a.csv"}) {
      Write(MakeRandomTriangles(1), name, {.Ascii = true});
      all += Folder.Get(name) + Dump(Read(name));
    }
    Write(MakeRandomDataSet(VtkKind::Image, 1), "a.vti");
    return all + Folder.Get("a.vti");
  };
  const std::string classic = convertAll();
  ASSERT_EQ(std::system(("localedef -i de_DE -f ISO-8859-1 '" + Folder / "de_DE" + "'").c_str()), 0);
  setenv("LOCPATH", (Folder / "").c_str(), 1);
  const std::locale earlier = std::locale::global(std::locale("de_DE"));
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  const std::string german = convertAll();
  std::locale::global(earlier);
  unsetenv("LOCPATH");
  EXPECT_EQ(german, classic);
}

}  // namespace
}  // namespace vizlet::testing
