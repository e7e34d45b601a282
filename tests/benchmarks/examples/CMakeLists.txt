# The tests build the examples without optimization.
vizlet_add_plugin(raced_clip_tetrahedra NAME clip-tetrahedra SOURCES ${PROJECT_SOURCE_DIR}/share/examples/clip-tetrahedra.cpp)
set_target_properties(raced_clip_tetrahedra PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

vizlet_add_benchmark(examples SOURCES ClipTetrahedra.cpp)
target_compile_definitions(examples_benchmark PRIVATE VIZLET_CLIP_TETRAHEDRA="$<TARGET_FILE:raced_clip_tetrahedra>")
add_dependencies(examples_benchmark raced_clip_tetrahedra vizlet_plugins)
