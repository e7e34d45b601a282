# The other folders' tests again, on the GPU. Each has the label `gpu`.
if(NOT VIZLET_WITH_CUDA)
  return()
endif()

# The exit status of a program whose tests were all skipped.
set(skipped 77)
add_library(vizlet_gpu_main STATIC main.cpp)
target_compile_definitions(vizlet_gpu_main PRIVATE VIZLET_SKIPPED=${skipped})
target_include_directories(vizlet_gpu_main PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(vizlet_gpu_main PUBLIC -O0 -UNDEBUG)
target_link_libraries(vizlet_gpu_main PUBLIC vizlet::framework GTest::gmock)

add_custom_target(gpu_programs DEPENDS vizlet_cuda vizlet_plugins vizlet_cuda_twins gpu_benchmark)
set(programs gpu_benchmark)

# vizlet_add_gpu_test(NAME FILTER sources...): the program gpu_NAME, of whose tests those that match FILTER run.
macro(vizlet_add_gpu_test name filter)
  add_executable(gpu_${name} ${ARGN})
  set_target_properties(gpu_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
  target_link_libraries(gpu_${name} PRIVATE vizlet_gpu_main)
  gtest_discover_tests(gpu_${name} TEST_PREFIX gpu. TEST_FILTER "${filter}" DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS gpu TIMEOUT 600 SKIP_RETURN_CODE ${skipped})
  add_dependencies(gpu_programs gpu_${name})
  list(APPEND programs gpu_${name})
  string(APPEND runs "run gpu_${name} '${filter}'\n")
endmacro()

vizlet_add_gpu_test(own * MemoryTest.cpp PipelineTest.cpp)
if(VIZLET_SIMULATED_GPU)
  target_sources(gpu_own PRIVATE simulator/SimulatorTest.cpp)
  target_link_libraries(gpu_own PRIVATE vizlet_simulated_gpu)
endif()
vizlet_add_gpu_test(cut *Contour*:Slice.*:*Clip*:Threshold.*:Surface.* $<TARGET_OBJECTS:cut_tests>)
vizlet_add_gpu_test(derive Gradient.*:CellToPoint.*:PointToCell.* $<TARGET_OBJECTS:derive_tests>)
vizlet_add_gpu_test(flow Streamlines.* $<TARGET_OBJECTS:flow_tests>)

vizlet_add_gpu_test(worklets */cuda)
file(GLOB sources CONFIGURE_DEPENDS ../framework/worklet/*.cpp)
vizlet_target_cuda_sources(gpu_worklets ${sources} ../framework/cont/AlgorithmTest.cpp ../framework/cont/FancyArraysTest.cpp
  ../framework/cont/LocatorsTest.cpp ../framework/mesh/NewMeshTest.cpp ../plugins/KochTest.cpp)

include(Kit.cmake)
