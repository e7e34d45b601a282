#include "cli/Program.h"

namespace vizlet::test {

using Converters = ProgramTest;

TEST_F(Converters, AProgramBuiltOnAnInstallationReadsWritesAndCallsVtk) {
  Write("tet.vtk", Tetrahedron());
  Write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(mine C CXX)
find_package(vizlet REQUIRED)
add_library(without_vtk OBJECT files.cpp)
target_link_libraries(without_vtk PRIVATE vizlet::converters)
find_package(VTK REQUIRED COMPONENTS CommonDataModel)
add_executable(mine main.cpp)
target_link_libraries(mine PRIVATE without_vtk vizlet::converters VTK::CommonDataModel)
)");
  Write("files.cpp", R"(#include <vizlet/converters/Files.h>
void Copy(vizlet::cont::DataTree (*change)(const vizlet::cont::DataTree&)) {
  vizlet::plugin::Registry registry;
  vizlet::converters::RegisterFormats(registry);
  vizlet::converters::WriteFile(registry, change(vizlet::converters::ReadFile(registry, "tet.vtk")), "out.vtu");
})");
  Write("main.cpp", R"(#include <vizlet/converters/Vtk.h>
void Copy(vizlet::cont::DataTree (*change)(const vizlet::cont::DataTree&));
int main() {
  Copy([](const vizlet::cont::DataTree& tree) { return vizlet::converters::FromVtk(*vizlet::converters::ToVtk(tree)); });
})");
  Output("cmake --install '" VIZLET_BUILD_FOLDER "' --prefix first && mv first prefix");
  Output("cmake -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" -DVTK_DIR='" VIZLET_VTK_FOLDER
         "' && ninja -C build && build/mine");
  EXPECT_THAT(Output("vizlet info out.vtu"), AllOf(HasSubstr("pressure"), HasSubstr("1 to 4")));

  // The module for this format needs a library that the program has not loaded.
  Write("one.htg", R"(<VTKFile type="HyperTreeGrid" version="1.0">
<HyperTreeGrid BranchFactor="2" TransposedRootIndexing="0" Dimensions="2 2 1" NumberOfVertices="5"><Grid>
<DataArray format="ascii" type="Float64" Name="XCoordinates" NumberOfTuples="2">0 2</DataArray>
<DataArray format="ascii" type="Float64" Name="YCoordinates" NumberOfTuples="2">0 4</DataArray>
<DataArray format="ascii" type="Float64" Name="ZCoordinates" NumberOfTuples="1">0</DataArray>
</Grid><Trees><Tree Index="0" NumberOfLevels="2" NumberOfVertices="5">
<DataArray format="ascii" type="Bit" Name="Descriptor" NumberOfTuples="1">1</DataArray>
<DataArray format="ascii" type="UInt64" Name="NbVerticesByLevel" NumberOfTuples="2">1 4</DataArray>
<CellData><DataArray format="ascii" type="Float64" Name="c" NumberOfTuples="5">9 5 6 7 8</DataArray></CellData>
</Tree></Trees></HyperTreeGrid></VTKFile>)");
  EXPECT_THAT(Output("prefix/bin/vizlet info one.htg"), HasSubstr("5 to 8"));
}

}  // namespace vizlet::test
