# Each module lengthens the program's start, so none is here that a format does not call.
set(vtk_modules CommonCore CommonDataModel CommonExecutionModel IOCore IOHDF IOXML)
find_package(VTK REQUIRED COMPONENTS ${vtk_modules})
list(TRANSFORM vtk_modules PREPEND VTK::)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(ZLIB REQUIRED)
find_library(VIZLET_LZ4_LIBRARY lz4 REQUIRED)

vizlet_glob_sources(sources)
add_library(vizlet_converters STATIC ${sources})
set_target_properties(vizlet_converters PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
target_include_directories(vizlet_converters PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(vizlet_converters PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(vizlet_converters
  PUBLIC vizlet::framework VTK::CommonCore VTK::CommonDataModel
  PRIVATE ${vtk_modules} EXPAT::EXPAT fmt::fmt LibLZMA::LibLZMA ZLIB::ZLIB ${VIZLET_LZ4_LIBRARY})
