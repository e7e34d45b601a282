find_package(benchmark REQUIRED)

# vizlet_add_benchmark(NAME SOURCES ... [LIBRARIES ...]): a program that `./dev bench` runs.
function(vizlet_add_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_benchmark ${arg_SOURCES})
  target_include_directories(${name}_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_benchmark PRIVATE vizlet::framework benchmark::benchmark_main ${arg_LIBRARIES})
endfunction()

if(NOT VIZLET_SANITIZED)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endif()
