#pragma once

#include <nlohmann/json.hpp>

#include "cli/Program.h"

namespace vizlet::test {

using Json = nlohmann::json;

/// Starts with `tet.vtk`, and an earlier result `old.vtu` that no failure may touch.
class CommandLine : public ProgramTest {
protected:
  CommandLine() {
    Write("tet.vtk", Tetrahedron());
    Write("old.vtu", "earlier");
  }

  Json Info(const std::string& file) const { return Json::parse(Output("vizlet info --json " + file)); }
  /// The least value of `pressure`, which tells the tetrahedra apart.
  Json LeastPressure(const std::string& file) const {
    return Info(file)["point_fields"]["pressure"]["ranges"][0][0];
  }

  /// Writes `series.pvd`, whose steps start at the pressures 10 and 20.
  void WriteSeries() const {
    Write("a.vtk", Tetrahedron(10));
    Write("b.vtk", Tetrahedron(20));
    Output("vizlet convert a.vtk b.vtk --to vtu");
    Write("series.pvd", R"(<VTKFile type="Collection"><Collection><DataSet timestep="0.5" file="a.vtu"/>
                           <DataSet timestep="2" file="b.vtu"/></Collection></VTKFile>)");
  }

  /// Runs a line that must fail with `status` and leave the folder as it was, and gives its message.
  std::string Refusal(int status, const std::string& line) const {
    const std::vector<std::string> before = List();
    std::string message = Complaint(status, line);
    EXPECT_EQ(List(), before) << line;
    EXPECT_EQ(Read("old.vtu"), "earlier") << line;
    return message;
  }
};

}  // namespace vizlet::test
