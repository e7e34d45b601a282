include(${CMAKE_CURRENT_LIST_DIR}/vizletCuda.cmake)

# vizlet_add_plugin(TARGET [NAME name] [VERSION 1.0] [CUDA] SOURCES file.cpp ... [HOST_SOURCES file.cpp ...])
#
# Builds name.so, which `vizlet --plugin` loads; the name is the target's unless it is given. One of the
# sources has VIZLET_PLUGIN(plugin) { ... }. The target `vizlet_plugins` builds all that were added.
#
# With CUDA, or where the variable VIZLET_CUDA_TWINS is on, the target TARGET_cuda builds name.cuda.so beside
# it, and `vizlet_cuda_twins` builds all of those. nvcc compiles the SOURCES for it. The HOST_SOURCES are part
# of both, but their worklets always run on the host.
macro(vizlet_add_plugin)
  if(VIZLET_CUDA_TWINS OR ";${ARGN};" MATCHES ";CUDA;")
    vizlet_enable_cuda()
  endif()
  _vizlet_add_plugin(${ARGN})
endmacro()

function(_vizlet_add_module target file)
  add_library(${target} MODULE ${ARGN})
  # With default visibility, a rebuilt plugin would see the inline variables of the version before it.
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  # `vizlet` has not loaded all of Vizlet's libraries, so an installed plugin has to find those that it links.
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  # g++ vectorizes through the fetch layers at -O3, but not at -O2, nor past assertions.
  target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O3;-DNDEBUG>")
  # A bad index ends a debug build's run. Its message tells the plugin's lines from Vizlet's by their paths.
  target_compile_definitions(${target} PRIVATE "$<$<CONFIG:Debug>:VIZLET_EXPLAIN_INDICES;_GLIBCXX_ASSERTIONS>")
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Debug>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-fno-canonical-system-headers>)
  # Under clang's sanitizers, a plugin takes their symbols from the program that loads it.
  if(NOT (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize"))
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# Gives both builds one hash of the sources, and of the headers beside them. The loader leaves out a twin
# whose hash is not its plugin's.
function(_vizlet_hash_sources target)
  set(files "")
  foreach(source IN LISTS ARGN)
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(folder ${source} DIRECTORY)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.hpp ${folder}/*.hxx)
    list(APPEND files ${source} ${headers})
  endforeach()
  list(REMOVE_DUPLICATES files)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${target}-sources.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/vizletHashSources.cmake)
  set_source_files_properties(${output} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${output})
  target_sources(${target}_cuda PRIVATE ${output})
endfunction()

function(_vizlet_add_plugin target)
  cmake_parse_arguments(PARSE_ARGV 1 arg CUDA "NAME;VERSION" "SOURCES;HOST_SOURCES")
  list(APPEND arg_SOURCES ${arg_UNPARSED_ARGUMENTS})
  if(NOT DEFINED arg_NAME)
    set(arg_NAME ${target})
  endif()
  if(NOT DEFINED arg_VERSION)
    set(arg_VERSION 1.0)
  endif()
  _vizlet_add_module(${target} ${arg_NAME} ${arg_SOURCES} ${arg_HOST_SOURCES})
  target_link_libraries(${target} PRIVATE vizlet::framework)
  target_compile_definitions(${target} PRIVATE
    VIZLET_PLUGIN_NAME="${arg_NAME}" VIZLET_PLUGIN_VERSION="${arg_VERSION}" $<$<COMPILE_LANGUAGE:CXX>:VIZLET_VECTOR_VARIANTS>)
  # Parsing the headers would be most of a rebuild. CMAKE_DISABLE_PRECOMPILE_HEADERS turns this off.
  # clang 14 crashes on writing them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_precompile_headers(${target} PRIVATE <vizlet/vizlet.h>)
  endif()

  # `vizlet plugin build` reads from these files where the shared objects are.
  if(NOT TARGET vizlet_plugins)
    add_custom_target(vizlet_plugins)
    add_custom_target(vizlet_cuda_twins)
    file(REMOVE_RECURSE ${CMAKE_BINARY_DIR}/vizlet-plugins)
  endif()
  add_dependencies(vizlet_plugins ${target})
  file(GENERATE OUTPUT ${CMAKE_BINARY_DIR}/vizlet-plugins/${target}-$<CONFIG>.txt CONTENT $<TARGET_FILE:${target}>)

  if(arg_CUDA OR VIZLET_CUDA_TWINS)
    set(twin ${target}_cuda)
    _vizlet_add_module(${twin} ${arg_NAME}.cuda ${arg_HOST_SOURCES})
    vizlet_target_cuda_sources(${twin} ONLY_FOR_GPU ${arg_SOURCES})
    _vizlet_hash_sources(${target} ${arg_SOURCES} ${arg_HOST_SOURCES})
    # Whatever the plugin's target is given later, its twin has too.
    target_link_libraries(${twin} PRIVATE $<TARGET_PROPERTY:${target},LINK_LIBRARIES>)
    target_include_directories(${twin} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
    target_compile_definitions(${twin} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    set_target_properties(${twin} PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:${target}>)
    add_dependencies(${twin} ${target})
    add_dependencies(vizlet_cuda_twins ${twin})
  endif()
endfunction()
