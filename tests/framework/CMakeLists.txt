foreach(part IN ITEMS core cont exec worklet)
  vizlet_add_test(${part} SOURCES ${part}/*.cpp)
endforeach()
