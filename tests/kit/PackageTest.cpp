#include "cli/Program.h"
#include "support/CsvColumn.h"
#include "support/ManualPage.h"

namespace vizlet::test {

using Package = ProgramTest;

TEST_F(Package, UnpackedAnywhereItRunsAndBuildsTheManualsPlugin) {
  if (Shell("dpkg-query --search '" VIZLET_VTK_FOLDER "'").Status != 0)
    GTEST_SKIP() << "this build's VTK is not Debian's";
  Output("cpack -G DEB --config '" VIZLET_BUILD_FOLDER
         "/CPackConfig.cmake' -B . && dpkg-deb -x *.deb 'a root'");
  EXPECT_THAT(Output("dpkg-deb --field *.deb Depends"),
              AllOf(HasSubstr("libvtk9"), HasSubstr("libtbb"), HasSubstr("g++"), Not(HasSubstr("-dev"))));
  EXPECT_EQ(Shell("grep -rlF -e '" VIZLET_BUILD_FOLDER "/' -e '" VIZLET_SOURCE_FOLDER "/' 'a root'").Out, "");

  const std::string share = "cd 'a root/usr/share' && ";
  EXPECT_EQ(Output(share + "desktop-file-validate applications/vizlet.desktop"), "");
  Output(share + "ls icons/hicolor/scalable/apps/vizlet.svg mime/packages/vizlet.xml doc/vizlet/docs/gpu.md");
  EXPECT_THAT(Output(share + "cat doc/vizlet/copyright"),
              AllOf(HasSubstr("turbo"), HasSubstr("Apache License")));
  EXPECT_THAT(Output(share + "cat doc/vizlet/LICENSE"), HasSubstr("the Vizlet authors"));
  const Ended page = Shell(share + "LC_ALL=C.UTF-8 man --warnings --local-file man/man1/vizlet.1.gz");
  EXPECT_THAT(page.Out, AllOf(HasSubstr("vizlet plugin build"), HasSubstr("--time-step")));
  EXPECT_EQ(page.Err, "");

  const std::string unpacked = "unset VIZLET_PLUGIN_PATH; PATH=\"$PWD/a root/usr/bin:$PATH\"\n";
  const auto complete = [&](const std::string& line) {
    return Output(unpacked + share + ". bash-completion/completions/vizlet; COMP_LINE='" + line +
                  "' COMP_POINT=99 _vizlet vizlet; echo -n ${COMPREPLY[@]}");
  };
  EXPECT_EQ(complete("vizlet conv"), "convert");
  EXPECT_EQ(complete("vizlet run in.vtu -f conto"), "contour");
  EXPECT_EQ(complete("vizlet run in.vtu -f clip by=s"), "sphere");
  EXPECT_EQ(complete("vizlet run in"), "") << "a file's name is the shell's to find";

  Output(unpacked + "vizlet run 'a root/usr/share/vizlet/samples/gyroid-surface.json' -o sample.vtp");
#ifdef VIZLET_PYTHON
  EXPECT_EQ(Output("PYTHONPATH='a root/usr/lib/python3/dist-packages' /usr/bin/python3 -c "
                   "'import vizlet as vz; vz.gyroid(size=3).write(\"a.vtkhdf\"); "
                   "print(vz.read(\"a.vtkhdf\").n_cells)'"),
            "8\n");
  Output(unpacked +
         "vizlet plugin new wave.py && vizlet run -f gyroid -f wave -f statistics --plugin wave.py");
#endif
  Output(unpacked + ScriptOfPage("docs/recipes.md", "A filter with a tag of its own"));
  EXPECT_THAT(Read("jump/build/CMakeCache.txt"), HasSubstr("a root/usr/lib"));
  Output(unpacked + "vizlet run -f bracket -f jump -f statistics field=jump --plugin jump -o alone.csv");
  EXPECT_GT(CsvColumn(Read("jumps.csv"), "max").at(0), 20);
  for (const char* column : {"count", "min", "max"})
    EXPECT_EQ(CsvColumn(Read("jumps.csv"), column), CsvColumn(Read("alone.csv"), column)) << column;
}

// Building the library again would only repeat this build, so the test ends at the program's own file.
TEST_F(Package, AnotherProjectTakesTheFrameworkAloneWithoutVtkOrQt) {
  Write("CMakeLists.txt", FileOfPage("docs/install.md", "CMakeLists.txt"));
  Write("main.cpp", "#include <vizlet/vizlet.h>\nint main() { return vizlet::Id3(0)[0] != 0; }\n");
  Output("cmake -B build -G Ninja -DVIZLET_URL=unused -DFETCHCONTENT_SOURCE_DIR_VIZLET='" VIZLET_SOURCE_FOLDER
         "' && ninja -C build CMakeFiles/my_program.dir/main.cpp.o");
  EXPECT_THAT(
      Read("build/CMakeCache.txt"),
      AllOf(HasSubstr("TBB_DIR"), Not(testing::ContainsRegex("VTK_DIR|Qt[56]_DIR|muparser_DIR|MPI_CXX"))));
  EXPECT_THAT(Output("ninja -C build -t commands CMakeFiles/my_program.dir/main.cpp.o"),
              Not(HasSubstr("-Wconversion")));
}

}  // namespace vizlet::test
