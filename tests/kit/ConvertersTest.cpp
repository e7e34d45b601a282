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
}

}  // namespace vizlet::test
