if(NOT TARGET vizlet_file_samples)
  return()
endif()

# Every build compiles the fuzzer, so that it stays in step. Only one that is instrumented for it can link it.
add_library(files_fuzz_code OBJECT Files.cpp)
target_link_libraries(files_fuzz_code PUBLIC vizlet_file_samples)
target_compile_options(files_fuzz_code PRIVATE -O0)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(files_fuzz)
  target_link_libraries(files_fuzz PRIVATE files_fuzz_code)
  target_link_options(files_fuzz PRIVATE -fsanitize=fuzzer)
endif()
