# Compiles the CUDA sources as C++, against the stand-ins in include/.
macro(vizlet_enable_cuda)
endmacro()

add_library(vizlet_simulated_gpu SHARED ${CMAKE_CURRENT_LIST_DIR}/Memory.cpp)
target_include_directories(vizlet_simulated_gpu PUBLIC ${CMAKE_CURRENT_LIST_DIR}/include)
target_compile_options(vizlet_simulated_gpu PRIVATE -fvisibility=default)

function(vizlet_target_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ONLY_FOR_GPU "" "")
  set(head "#define VIZLET_CUDA\n")
  if(arg_ONLY_FOR_GPU)
    string(APPEND head "#define VIZLET_CUDA_ONLY\n")
  endif()
  _vizlet_wrap_sources(wrappers ${target} cxx "${head}" ${arg_UNPARSED_ARGUMENTS})
  target_sources(${target} PRIVATE ${wrappers})
  target_compile_options(${target} PRIVATE -O0 -UNDEBUG)
  target_link_libraries(${target} PRIVATE vizlet_simulated_gpu)
endfunction()
