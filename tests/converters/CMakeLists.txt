if(NOT TARGET vizlet_converters)
  return()
endif()
find_package(VTK REQUIRED COMPONENTS IOGeometry IOLegacy IOPLY IOXML)

# What the tests, the fuzzer and the benchmark share.
add_library(vizlet_file_samples STATIC Samples.cpp)
target_compile_definitions(vizlet_file_samples PRIVATE VIZLET_RESHAPE_PLUGIN="$<TARGET_FILE:reshape>")
target_compile_options(vizlet_file_samples PRIVATE -O0)
target_link_libraries(vizlet_file_samples PUBLIC vizlet_converters)
add_dependencies(vizlet_file_samples reshape)

vizlet_add_test(converters SOURCES *Test.cpp LIBRARIES vizlet_file_samples VTK::IOGeometry VTK::IOLegacy VTK::IOPLY VTK::IOXML)
