set(ENV{LC_ALL} C)
execute_process(
  COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${INCLUDE} -D${CASE} ${CMAKE_CURRENT_LIST_DIR}/Mistakes.cpp
  RESULT_VARIABLE status ERROR_VARIABLE output)
string(REGEX REPLACE "[^\n]" "" breaks "${output}")
string(LENGTH "${breaks}" lines)
message("${output}${lines} lines")
if(status EQUAL 0 OR lines GREATER 15 OR NOT output MATCHES "${EXPECTED}")
  message(FATAL_ERROR "wanted a failure of at most 15 lines that matches ${EXPECTED}")
endif()
