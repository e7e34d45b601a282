vizlet_add_test(ranks SOURCES filters/*.cpp DEPENDS vizlet_plugins)
if(NOT VIZLET_WITH_MPI OR NOT TARGET vizlet)
  return()
endif()

vizlet_add_plugin(remote SOURCES plugin/Remote.cpp)
set_target_properties(remote PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(remote PRIVATE -O0)

vizlet_add_test(mpirun SOURCES program/*.cpp LIBRARIES vizlet_program_paths vizlet_converters DEPENDS vizlet remote ranks_tests)
target_compile_definitions(mpirun_tests PRIVATE
  VIZLET_REMOTE="$<TARGET_FILE:remote>" VIZLET_RANKS_TESTS="$<TARGET_FILE:ranks_tests>")
