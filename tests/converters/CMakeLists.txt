if(NOT TARGET vizlet_converters)
  return()
endif()
find_package(VTK REQUIRED COMPONENTS CommonDataModel IOGeometry IOLegacy IOPLY IOXML)

# What the tests and the fuzzer share.
add_library(vizlet_file_samples STATIC Samples.cpp)
target_compile_options(vizlet_file_samples PRIVATE -O0)
target_link_libraries(vizlet_file_samples PUBLIC vizlet_converters VTK::CommonDataModel)

vizlet_add_test(converters SOURCES *Test.cpp DEPENDS vizlet_plugins
  LIBRARIES vizlet_file_samples VTK::IOGeometry VTK::IOLegacy VTK::IOPLY VTK::IOXML)
target_compile_definitions(converters_tests PRIVATE VIZLET_PLUGINS="${PROJECT_BINARY_DIR}/${VIZLET_PLUGIN_DIR}")
