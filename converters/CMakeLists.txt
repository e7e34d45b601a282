# What the format modules need must be found in the folder that has VTK's targets.
find_package(VTK REQUIRED COMPONENTS CommonCore CommonDataModel IOImage IOXML cgns hdf5 netcdf)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(VIZLET_DEFLATE_LIBRARY deflate REQUIRED)
find_library(VIZLET_ISAL_LIBRARY isal REQUIRED)
find_library(VIZLET_LZ4_LIBRARY lz4 REQUIRED)

# Loading VTK takes longer than a small command, so the formats are a library without it. vizlet::converters adds the
# conversions of VTK's objects.
vizlet_glob_sources(sources)
list(FILTER sources EXCLUDE REGEX "/converters/(modules|vtk)/")
add_library(vizlet_files SHARED ${sources})
target_link_libraries(vizlet_files
  PUBLIC vizlet::framework
  PRIVATE EXPAT::EXPAT LibLZMA::LibLZMA nlohmann_json::nlohmann_json ZLIB::ZLIB
          ${VIZLET_DEFLATE_LIBRARY} ${VIZLET_ISAL_LIBRARY} ${VIZLET_LZ4_LIBRARY} ${VIZLET_XXHASH_LIBRARY})
target_include_directories(vizlet_files SYSTEM PRIVATE ${VIZLET_XXHASH_INCLUDE_DIR})

file(GLOB sources CONFIGURE_DEPENDS vtk/*.cpp)
add_library(vizlet_converters SHARED ${sources})
add_library(vizlet::converters ALIAS vizlet_converters)
# VTK is private, so that only a program that includes Vtk.h needs to find it.
target_link_libraries(vizlet_converters PUBLIC vizlet_files PRIVATE VTK::CommonCore VTK::CommonDataModel)

foreach(name files converters)
  set_target_properties(vizlet_${name} PROPERTIES
    OUTPUT_NAME vizlet-${name} EXPORT_NAME ${name} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH "$ORIGIN" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
  target_compile_options(vizlet_${name} PRIVATE "$<$<CONFIG:Release>:-O2;-ftree-vectorize>")
  target_link_options(vizlet_${name} PRIVATE ${VIZLET_NO_UNDEFINED})
  target_link_libraries(vizlet_${name} PRIVATE fmt::fmt)
endforeach()

# The headers of this folder are the public ones, included as <vizlet/converters/...>.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include/vizlet)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/include/vizlet/converters SYMBOLIC)
target_include_directories(vizlet_files PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${CMAKE_CURRENT_BINARY_DIR}/include>")
file(GLOB public_headers CONFIGURE_DEPENDS *.h)
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/vizlet/converters)
install(TARGETS vizlet_files vizlet_converters EXPORT vizletTargets)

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
    OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet/formats
    INSTALL_RPATH "$ORIGIN/../..")
  target_compile_definitions(${target} PRIVATE VIZLET_PLUGIN_NAME="${name}" VIZLET_PLUGIN_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
  target_link_options(${target} PRIVATE ${VIZLET_NO_UNDEFINED})
  target_link_libraries(${target} PRIVATE vizlet_files fmt::fmt ${arg_LIBRARIES})
  add_dependencies(vizlet_plugins ${target})
  install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet/formats)
endfunction()

file(GLOB modules CONFIGURE_DEPENDS modules/*/CMakeLists.txt)
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
