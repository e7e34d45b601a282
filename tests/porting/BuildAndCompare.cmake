# Installs Vizlet, builds programs/ against it outside the checkout, and compares what each prints.
execute_process(COMMAND mktemp -d OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

function(fail)
  file(REMOVE_RECURSE ${scratch})
  message(FATAL_ERROR ${ARGN})
endfunction()

function(run)
  execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
  if(NOT status EQUAL 0)
    message(NOTICE "${printed}")
    string(JOIN " " command ${ARGN})
    fail("${command} ended with ${status}")
  endif()
  set(printed "${printed}" PARENT_SCOPE)
endfunction()

run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${scratch}/prefix)
file(COPY ${CMAKE_CURRENT_LIST_DIR}/programs DESTINATION ${scratch})
run(${CMAKE_COMMAND} -S ${scratch}/programs -B ${scratch}/build -G ${GENERATOR}
    -D CMAKE_CXX_COMPILER=${COMPILER} -D CMAKE_PREFIX_PATH=${scratch}/prefix)
run(${CMAKE_COMMAND} --build ${scratch}/build --parallel 2)

file(GLOB sources ${scratch}/programs/*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  run(${scratch}/build/${name})
  file(WRITE ${scratch}/${name}.txt "${printed}")
  run(diff ${scratch}/programs/${name}.txt ${scratch}/${name}.txt)
endforeach()
file(REMOVE_RECURSE ${scratch})
