# Turns on nvcc. It must be called outside any function.
macro(vizlet_enable_cuda)
  find_program(CMAKE_CUDA_COMPILER NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin)
  if(NOT CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "A CUDA build needs nvcc 13. Put it on the PATH, or name it in CUDACXX.")
  endif()
  if(NOT DEFINED ENV{CUDAARCHS})
    set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The oldest GPU to build for; 90 is an H100")
  endif()
  enable_language(CUDA)
  # CMake knows this from 3.25.2 on.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endmacro()

# Writes the files that stand for some sources: one for each or, in a unity build, for each batch.
function(_vizlet_wrap_sources variable target extension head)
  get_target_property(is_batched ${target} UNITY_BUILD)
  get_target_property(batch ${target} UNITY_BUILD_BATCH_SIZE)
  if(NOT is_batched)
    set(batch 1)
  endif()
  set(wrappers "")
  set(rest ${ARGN})
  while(rest)
    list(GET rest 0 first)
    get_filename_component(name ${first} NAME_WE)
    string(MD5 place ${first})
    string(SUBSTRING ${place} 0 6 place)
    set(text "${head}")
    foreach(unused RANGE 1 ${batch})
      if(rest)
        list(POP_FRONT rest source)
        get_filename_component(source ${source} ABSOLUTE)
        string(APPEND text "#include \"${source}\"\n")
      endif()
    endforeach()
    list(APPEND wrappers ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/${name}-${place}.${extension})
    list(GET wrappers -1 wrapper)
    file(CONFIGURE OUTPUT ${wrapper} CONTENT "@text@" @ONLY)
  endwhile()
  set_source_files_properties(${wrappers} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${variable} ${wrappers} PARENT_SCOPE)
endfunction()

# vizlet_target_cuda_sources(TARGET [ONLY_FOR_GPU] file.cpp ...)
#
# Adds sources that nvcc compiles, so that their worklets run on the GPU as well as on the host, or with
# ONLY_FOR_GPU instead of it. The files stay C++ for any other target.
function(vizlet_target_cuda_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg ONLY_FOR_GPU "" "")
  set(head "")
  if(arg_ONLY_FOR_GPU)
    set(head "#define VIZLET_CUDA_ONLY\n")
  endif()
  _vizlet_wrap_sources(wrappers ${target} cu "${head}" ${arg_UNPARSED_ARGUMENTS})
  target_sources(${target} PRIVATE ${wrappers})
  set_target_properties(${target} PROPERTIES CUDA_STANDARD 20 CUDA_VISIBILITY_PRESET hidden)
  set(options
    --extended-lambda --expt-relaxed-constexpr
    # A function without VIZLET_EXEC would otherwise only warn, and leave a kernel that does nothing.
    --Werror=cross-execution-space-call --diag-error=20011,20014
    # Without fused operations, the GPU rounds as the host does.
    -fmad=false -Xcompiler=-ffp-contract=off,-fno-math-errno)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${options}>")
endfunction()
