# Each module lengthens the program's start, so none is here that a format does not call.
set(vtk_modules CommonCore CommonDataModel CommonExecutionModel IOCore IOXML)
# The others are for format modules. What they need must be found in the folder that has VTK's targets.
find_package(VTK REQUIRED COMPONENTS ${vtk_modules} IOImage cgns hdf5 netcdf)
list(TRANSFORM vtk_modules PREPEND VTK::)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(VIZLET_DEFLATE_LIBRARY deflate REQUIRED)
find_library(VIZLET_LZ4_LIBRARY lz4 REQUIRED)

vizlet_glob_sources(sources)
list(FILTER sources EXCLUDE REGEX "/converters/modules/")
add_library(vizlet_converters SHARED ${sources})
add_library(vizlet::converters ALIAS vizlet_converters)
set_target_properties(vizlet_converters PROPERTIES
  OUTPUT_NAME vizlet-converters EXPORT_NAME converters SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  INSTALL_RPATH "$ORIGIN" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
target_compile_options(vizlet_converters PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_options(vizlet_converters PRIVATE LINKER:--no-undefined)
# VTK is private, so that only a program that includes Vtk.h needs to find it.
target_link_libraries(vizlet_converters
  PUBLIC vizlet::framework
  PRIVATE ${vtk_modules} EXPAT::EXPAT fmt::fmt LibLZMA::LibLZMA nlohmann_json::nlohmann_json ZLIB::ZLIB ${VIZLET_LZ4_LIBRARY})

# The headers of this folder are the public ones, included as <vizlet/converters/...>.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include/vizlet)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include/vizlet/converters SYMBOLIC)
target_include_directories(vizlet_converters PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${CMAKE_CURRENT_BINARY_DIR}/include>")
file(GLOB public_headers CONFIGURE_DEPENDS *.h)
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vizlet/converters)
install(TARGETS vizlet_converters EXPORT vizletTargets)

# vizlet_add_format_module(NAME [LIBRARIES ...])
#
# Builds the current folder as the plugin lib/vizlet/formats/NAME.so, which is loaded when a path needs it.
function(vizlet_add_format_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
  vizlet_glob_sources(sources)
  set(target vizlet_format_${name})
  add_library(${target} MODULE ${sources})
  vizlet_compile_in_batches(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet/formats)
  target_compile_definitions(${target} PRIVATE VIZLET_PLUGIN_NAME="${name}" VIZLET_PLUGIN_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  target_link_options(${target} PRIVATE LINKER:--no-undefined)
  target_link_libraries(${target} PRIVATE vizlet::converters fmt::fmt ${arg_LIBRARIES})
  add_dependencies(vizlet_plugins ${target})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet/formats)
endfunction()

file(GLOB modules CONFIGURE_DEPENDS modules/*/CMakeLists.txt)
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
