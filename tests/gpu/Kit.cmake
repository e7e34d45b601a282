# The target `gpu_kit` fills the folder `kit`, which needs only a C library and NVIDIA's driver to run.
set(kit ${PROJECT_BINARY_DIR}/kit)
file(CONFIGURE OUTPUT run CONTENT [[
#!/bin/sh
# ./run runs the tests, and `./run compute-sanitizer --error-exitcode 1` runs them under that tool.
# ./run benchmark runs the benchmark.
kit=$(dirname "$0")
export LD_LIBRARY_PATH="$kit/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
if [ "$1" = benchmark ]; then shift; exec "$kit/bin/gpu_benchmark" "$@"; fi
tool=$* status=0
run() { $tool "$kit/bin/$1" --gtest_brief=1 --gtest_filter="$2-$full" || status=$?; }
# A tool counts the allocations that this test has fail on purpose as errors, so it runs without one.
full='Memory.RunningOut*'
@runs@"$kit/bin/gpu_own" --gtest_brief=1 --gtest_filter="$full" || status=$?
exit $status
]] @ONLY)

list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
add_custom_target(gpu_kit VERBATIM DEPENDS gpu_programs
  COMMAND ${CMAKE_COMMAND} -DKIT=${kit} "-DPROGRAMS=${files}" -DLIBRARIES=${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
          -DSCRIPT=${CMAKE_CURRENT_BINARY_DIR}/run -DSTRIP=${CMAKE_STRIP} -P ${CMAKE_CURRENT_SOURCE_DIR}/FillKit.cmake)
