# A user's program cannot link to a sanitized library without being sanitized itself.
if(NOT VIZLET_SANITIZED)
  add_test(NAME Porting.ProgramsPrintWhatViskoresPrints
    COMMAND ${CMAKE_COMMAND} -D BUILD=${PROJECT_BINARY_DIR} -D COMPILER=${CMAKE_CXX_COMPILER} -D GENERATOR=${CMAKE_GENERATOR}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/BuildAndCompare.cmake)
  set_tests_properties(Porting.ProgramsPrintWhatViskoresPrints PROPERTIES LABELS porting TIMEOUT 900)
endif()
