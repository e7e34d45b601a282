if(NOT TARGET vizlet_window)
  return()
endif()
get_target_property(qt vizlet_window VIZLET_QT)
find_package(${qt} REQUIRED COMPONENTS Test)

# One virtual display and one process serve all the tests, since each would take longer to start than to run.
vizlet_glob_sources(sources)
add_executable(gui_tests ${sources})
set_target_properties(gui_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(gui_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(gui_tests PRIVATE -O0 -UNDEBUG)
target_link_libraries(gui_tests PRIVATE vizlet_window vizlet_program_paths GTest::gmock ${qt}::Test)
target_compile_definitions(gui_tests PRIVATE
  VIZLET_HAZARDS="$<TARGET_FILE:hazards>" VIZLET_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixture")
add_dependencies(gui_tests vizlet vizlet-gui probes hazards)
add_test(NAME gui COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24" $<TARGET_FILE:gui_tests>)
# It is the longest test, so its cost has it started first.
set_tests_properties(gui PROPERTIES COST 200 LABELS gui TIMEOUT 1200 ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=1;QT_LOGGING_RULES=qt.qpa.xcb.warning=false")
