#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <sys/wait.h>

namespace vizlet::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// How a run of the program ended. A signal gives a status above 128.
struct Ended {
  int Status;
  std::string Out;
  std::string Err;
};

/// A test with a folder of its own, in which it runs the real `vizlet` with the plugin of probes.
class ProgramTest : public ::testing::Test {
protected:
  ProgramTest() {
    std::string name = std::filesystem::temp_directory_path() / "vizlet-test-XXXXXX";
    root_ = mkdtemp(name.data());
    std::filesystem::create_directory(PathOf(""));
  }
  ~ProgramTest() override { std::filesystem::remove_all(root_); }

  std::string PathOf(const std::string& name) const { return root_ / "work" / name; }

  void Write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(PathOf(name)).parent_path());
    std::ofstream(PathOf(name), std::ios::binary) << text;
  }
  /// `series.pvd`: a tetrahedron whose pressures start at 10 at the time 0.5, and at 20 at the time 2.
  void WriteSeries() const;
  std::string Read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(PathOf(name), std::ios::binary).rdbuf();
    return text.str();
  }
  /// The names in a folder, sorted, hidden ones included.
  std::vector<std::string> List(const std::string& folder = "") const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(PathOf(folder)))
      names.push_back(entry.path().filename());
    std::sort(names.begin(), names.end());
    return names;
  }

  /// Runs a line of the shell, for which `vizlet` is the program under test.
  Ended Shell(const std::string& line) const {
    std::ofstream(root_ / "script") << "cd \"$(dirname \"$0\")/work\"\n"
                                    << "export PATH='" VIZLET_PROGRAMS "':$PATH XDG_DATA_HOME=$PWD\n"
                                    << "export VIZLET_PLUGIN_PATH='" VIZLET_PROBES "'\n"
                                    // Two mpiruns that make and remove one session folder trip each other up.
                                    << "export OMPI_MCA_orte_tmpdir_base=$(dirname \"$0\")\n"
                                    << "exec >../out 2>../err\n"
                                    << line << '\n';
    const int status = std::system(("bash '" + (root_ / "script").string() + "'").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), Read("../out"), Read("../err")};
  }

  /// Runs a line that must end with `status`, and gives what it said on standard error.
  std::string Complaint(int status, const std::string& line) const {
    const Ended ended = Shell(line);
    EXPECT_EQ(ended.Status, status) << line << '\n' << ended.Err;
    return ended.Err;
  }
  /// Runs a line that must succeed, and gives what it printed.
  std::string Output(const std::string& line) const {
    const Ended ended = Shell(line);
    EXPECT_EQ(ended.Status, 0) << line << '\n' << ended.Err;
    return ended.Out;
  }

private:
  std::filesystem::path root_;
};

/// A legacy file of one tetrahedron, whose point field has the values from `first` to `first + 3`.
inline std::string Tetrahedron(int first = 1, const std::string& field = "pressure") {
  std::ostringstream text;
  text << "# vtk DataFile Version 4.2\none tetrahedron\nASCII\nDATASET UNSTRUCTURED_GRID\n"
       << "POINTS 4 double\n0 0 0 3 0 0 0 2 0 0 0 1\nCELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n10\n"
       << "POINT_DATA 4\nSCALARS " << field << " double\nLOOKUP_TABLE default\n"
       << first << ' ' << first + 1 << ' ' << first + 2 << ' ' << first + 3 << '\n';
  return text.str();
}

inline void ProgramTest::WriteSeries() const {
  Write("a.vtk", Tetrahedron(10));
  Write("b.vtk", Tetrahedron(20));
  Write("series.pvd", R"(<VTKFile type="Collection"><Collection><DataSet timestep="0.5" file="a.vtk"/>
                         <DataSet timestep="2" file="b.vtk"/></Collection></VTKFile>)");
}

}  // namespace vizlet::test
