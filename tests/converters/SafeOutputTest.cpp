#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "tests/converters/Support.h"

namespace vizlet::testing {
namespace {

namespace fs = std::filesystem;

class SafeOutput : public FileTest {
protected:
  /// A series of two steps, of one mesh or of two blocks.
  void WriteSet(const std::string& name, bool nested = false) const {
    cont::DataTree blocks;
    blocks.Blocks = {MakeRandomTriangles(1), MakeRandomTriangles(2)};
    const cont::TimeSeries series{{0, 1},
                                  [&](std::size_t step) { return nested ? blocks : blocks.Blocks[step]; }};
    converters::WriteFile(GetFormats(), series, Folder / name);
  }

  void ListInPvd(const std::string& name, const std::vector<std::string>& files) const {
    std::string text = R"(<VTKFile type="Collection"><Collection>)";
    for (int step = 0; const std::string& file : files)
      text += "<DataSet timestep='" + std::to_string(step++) + "' file='" + file + "'/>";
    Folder.Put(name, text + "</Collection></VTKFile>");
  }

  void Convert(const std::string& input, const std::string& output,
               const std::vector<std::string>& others = {}) const {
    converters::WriteFile(GetFormats(), converters::OpenFile(GetFormats(), Folder / input), Folder / output,
                          {}, {Folder / input, others});
  }

  struct stat StatusOf(const std::string& name) const {
    struct stat status {};
    EXPECT_EQ(stat((Folder / name).c_str(), &status), 0) << name;
    return status;
  }
  mode_t ModeOf(const std::string& name) const { return StatusOf(name).st_mode & ALLPERMS; }
  void SetMode(const std::string& name, mode_t mode) const {
    ASSERT_EQ(chmod((Folder / name).c_str(), mode), 0);
  }
};

TEST_F(SafeOutput, RewritingANestedSetRemovesOnlyThePartsThatItListed) {
  WriteSet("a.pvd", true);
  Folder.Put("a_pvd/part-99.vtp", "mine");
  Folder.Put("a_pvd/part-list.txt", "mine");
  WriteSet("a.pvd");
  EXPECT_THAT(Folder.List(), ElementsAre("a.pvd", "a_pvd", "a_pvd/part-99.vtp", "a_pvd/part-list.txt",
                                         "a_pvd_2", "a_pvd_2/part-0.vtp", "a_pvd_2/part-1.vtp"));
}

TEST_F(SafeOutput, ListedFilesThatAreNotOursStay) {
  WriteSet("a.pvd");
  WriteSet("b.pvd");
  Write(MakeRandomTriangles(1), "a_pvd/mine.vtp");
  ListInPvd("a.pvd", {"a_pvd/mine.vtp", "b_pvd/part-0.vtp", "a_pvd/../b_pvd/part-1.vtp"});
  const std::vector<std::string> before = Folder.List();
  WriteSet("a.pvd");
  EXPECT_THAT(Folder.List(), ::testing::IsSupersetOf(before));
}

TEST_F(SafeOutput, NoPartIsRemovedThroughALinkOrFromUnderAHardLink) {
  WriteSet("a.pvd");
  fs::rename(Folder / "a_pvd", Folder / "archive");
  fs::create_directory_symlink("archive", Folder / "a_pvd");
  WriteSet("a.pvd");
  EXPECT_TRUE(fs::exists(Folder / "archive/part-1.vtp"));
  fs::create_hard_link(Folder / "a.pvd", Folder / "backup.pvd");
  WriteSet("a.pvd", true);
  EXPECT_EQ(Dump(Read("backup.pvd")), Dump(MakeRandomTriangles(1)));
}

TEST_F(SafeOutput, ANewSetKeepsItsPartsWhereTheEarlierOnesWereMissing) {
  WriteSet("a.pvd");
  fs::remove_all(Folder / "a_pvd");
  WriteSet("a.pvd");
  EXPECT_THAT(Folder.List(), ElementsAre("a.pvd", "a_pvd", "a_pvd/part-0.vtp", "a_pvd/part-1.vtp"));
}

TEST_F(SafeOutput, PartsThatAnInputNeedsOutliveTheirSet) {
  WriteSet("a.pvd");
  ListInPvd("last.pvd", {"a_pvd/part-1.vtp"});
  Convert("last.pvd", "a.pvd");
  EXPECT_THAT(Folder.List(),
              ElementsAre("a.pvd", "a_pvd", "a_pvd/part-1.vtp", "a_pvd_2", "a_pvd_2/part-0.vtp", "last.pvd"));
}

TEST_F(SafeOutput, NoNameOfAPartOfAnInputCanBeWritten) {
  WriteSet("a.pvd", true);
  Write(MakeRandomTriangles(3), "other.vtp");
  fs::create_symlink("a_pvd/part-4.vtp", Folder / "soft.vtp");
  fs::create_hard_link(Folder / "a_pvd/part-4.vtp", Folder / "hard.vtp");
  const std::string before = Folder.Get("hard.vtp");
  for (const char* name : {"a_pvd/part-3.vtm", "a_pvd/part-4.vtp", "soft.vtp", "hard.vtp"}) {
    EXPECT_THAT(ErrorOf([&] { Convert("a.pvd", name); }), HasSubstr("a part of the input")) << name;
    EXPECT_THAT(ErrorOf([&] { Convert("other.vtp", name, {Folder / "a.pvd"}); }),
                HasSubstr("a part of the input"));
  }
  EXPECT_THAT(ErrorOf([&] { Convert("other.vtp", "a.pvd", {Folder / "a.pvd"}); }),
              HasSubstr("it is the input"));
  EXPECT_EQ(Folder.Get("a_pvd/part-4.vtp"), before);
}

TEST_F(SafeOutput, AFileIsNotReplacedByALesserVersionOfItself) {
  const std::string obj = "mtllib paint.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  Folder.Put("a.obj", obj);
  EXPECT_THAT(ErrorOf([&] { Convert("a.obj", "a.obj"); }),
              AllOf(HasSubstr("also the input"), HasSubstr("paint.mtl")));
  // A filter's result no longer tells what the reader skipped, or how many steps there were.
  const auto writeResult = [&](const std::string& name) {
    const cont::TimeSeries result{{}, [](std::size_t) { return MakeRandomTriangles(1); }};
    converters::WriteFile(GetFormats(), result, Folder / name, {}, {Folder / name});
  };
  EXPECT_THAT(ErrorOf([&] { writeResult("a.obj"); }), HasSubstr("paint.mtl"));
  EXPECT_EQ(Folder.Get("a.obj"), obj);
  WriteSet("a.pvd");
  EXPECT_THAT(ErrorOf([&] { writeResult("a.pvd"); }), HasSubstr("1 of its 2 time steps"));
}

TEST_F(SafeOutput, AFileConvertedOntoItselfKeepsItsTitleAndComments) {
  const std::string remark = "offset 512000 4100000";
  Write(MakeRandomTriangles(1), "a.stl");
  const std::pair<std::string, std::string> files[] = {
      {"a.vtk", Replaced(LegacyTetrahedron, "title", remark)},
      {"a.vtu", Replaced(XmlTetrahedron, "<Points>", "<!-- " + remark + " --><Points>")},
      {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n# " + remark + "\nf 1 2 3\n"},
      {"a.ply",
       "ply\nformat ascii 1.0\ncomment " + remark +
           "\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n1 2 3\n"},
      {"a.stl", remark + Folder.Get("a.stl").substr(remark.size())}};
  for (const auto& [name, bytes] : files) {
    const std::string before = Dump(Parse(name, bytes));
    Convert(name, name);
    const std::string once = Folder.Get(name);
    EXPECT_THAT(once, HasSubstr(remark)) << name;
    EXPECT_EQ(Dump(Read(name).GetLeaves().at(0)), before) << name;
    Convert(name, name);
    EXPECT_EQ(Folder.Get(name), once) << name;
  }
  const std::string stl = Folder / "a.stl";
  const auto asText = [&] {
    converters::WriteFile(GetFormats(), converters::OpenFile(GetFormats(), stl), stl, {.Ascii = true}, {stl});
  };
  const std::string binary = Folder.Get("a.stl");
  asText();
  EXPECT_TRUE(Folder.Get("a.stl").starts_with("solid " + remark + '\n'));
  Folder.Put("a.stl", "COLOR=\1" + binary.substr(7));
  EXPECT_THAT(ErrorOf(asText), HasSubstr("its title"));
}

TEST_F(SafeOutput, ALinkToAFileThatIsYetToBeMadeStaysALink) {
  fs::create_symlink("later.vtp", Folder / "link.vtp");
  Write(MakeRandomTriangles(2), "link.vtp");
  EXPECT_TRUE(fs::is_symlink(Folder / "link.vtp"));
  EXPECT_EQ(Read("later.vtp").GetNumberOfCells(), MakeRandomTriangles(2).GetNumberOfCells());
  fs::create_symlink("gone/a.vtp", Folder / "stray.vtp");
  EXPECT_THAT(ErrorOf([&] { Write(MakeRandomTriangles(2), "stray.vtp"); }), HasSubstr("no folder"));
}

TEST_F(SafeOutput, ASetKeepsThePermissionsOfEachFileAndGivesNewPartsTheLeast) {
  WriteSet("a.pvd");
  SetMode("a.pvd", 0644);
  SetMode("a_pvd", 0750);
  SetMode("a_pvd/part-0.vtp", 0660);
  SetMode("a_pvd/part-1.vtp", 0640);
  WriteSet("a.pvd");
  EXPECT_EQ(ModeOf("a.pvd"), 0644U);
  EXPECT_EQ(ModeOf("a_pvd_2"), 0750U);
  EXPECT_EQ(ModeOf("a_pvd_2/part-0.vtp"), 0660U);
  WriteSet("a.pvd", true);
  EXPECT_EQ(ModeOf("a_pvd/part-5.vtp"), 0640U);
}

TEST_F(SafeOutput, NothingIsOpenToOthersWhileItIsWrittenOrAfterAPrivateFile) {
  Folder.Put("a.pvd", "earlier");
  SetMode("a.pvd", 0600);
  const cont::TimeSeries series{{}, [&](std::size_t) {
                                  EXPECT_EQ(ModeOf(".a.pvd.vizlet-partial-1") & 077, 0U);
                                  return MakeRandomTriangles(1);
                                }};
  converters::WriteFile(GetFormats(), series, Folder / "a.pvd");
  for (const std::string& name : Folder.List()) EXPECT_EQ(ModeOf(name) & 077, 0U) << name;
}

TEST_F(SafeOutput, ASetAndAFileOfBytesKeepTheirOwnerAndGroup) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give files away";
  WriteSet("a.pvd");
  Folder.Put("a.json", "earlier");
  for (const std::string& name : Folder.List()) ASSERT_EQ(chown((Folder / name).c_str(), 1234, 567), 0);
  WriteSet("a.pvd", true);
  converters::WriteBytes(Folder / "a.json", "later");
  EXPECT_EQ(Folder.Get("a.json"), "later");
  for (const std::string& name : Folder.List())
    EXPECT_EQ(std::pair(StatusOf(name).st_uid, StatusOf(name).st_gid), std::pair(1234U, 567U)) << name;
}

TEST_F(SafeOutput, AnAccessListIsKeptAndNotTurnedIntoRightsOfTheGroup) {
  // The version, then for each entry a tag with its rights, and a user: user::rw- user:1234:r-- group::---
  // mask::r-- other::---.
  constexpr UInt32 none = 0xffffffff;
  const std::vector<UInt32> list{2,    0x60001, none, 0x40002, 1234, 0x00004,
                                 none, 0x40010, none, 0x00020, none};
  const std::string path = Folder.Put("a.json", "earlier");
  if (setxattr(path.c_str(), "system.posix_acl_access", list.data(), 4 * list.size(), 0) != 0)
    GTEST_SKIP() << "this file system has no access lists";
  converters::WriteBytes(path, "later");
  std::vector<UInt32> kept(list.size());
  getxattr(path.c_str(), "system.posix_acl_access", kept.data(), 4 * kept.size());
  EXPECT_EQ(kept, list);
}

}  // namespace
}  // namespace vizlet::testing
