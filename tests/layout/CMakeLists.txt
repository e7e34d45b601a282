# It reads the sources, and runs none of them.
if(NOT VIZLET_SANITIZED)
  vizlet_add_test(layout SOURCES *.cpp)
  target_compile_definitions(layout_tests PRIVATE VIZLET_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endif()
