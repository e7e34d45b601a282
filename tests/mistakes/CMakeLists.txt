# Each case of Mistakes.cpp must fail to compile, in a few lines that name the argument's position and tag.
if(VIZLET_SANITIZED)
  return()
endif()

function(vizlet_add_mistake case expected)
  add_test(NAME Mistakes.${case}
    COMMAND ${CMAKE_COMMAND} -D COMPILER=${CMAKE_CXX_COMPILER} -D INCLUDE=${PROJECT_BINARY_DIR}/include -D CASE=${case}
            -D EXPECTED=${expected} -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckMistake.cmake)
endfunction()

vizlet_add_mistake(WrongType "WrongArgumentType<2, [a-zA-Z:]*FieldInPoint, *std::vector<float")
vizlet_add_mistake(ReadOnlyOutput "WrongArgumentType<3, [a-zA-Z:]*FieldOutCell, [a-zA-Z:]*ArrayHandleIndex>")
vizlet_add_mistake(TooFew "MissingArgument<3, [a-zA-Z:]*FieldOutCell>")
vizlet_add_mistake(TooMany "SurplusArgument<4, int, [a-zA-Z:]*FieldOutCell>")
vizlet_add_mistake(WrongAspect "AspectOnWrongArgument<2, [^\n]*FieldOut, [^\n]*FirstPoint<")
vizlet_add_mistake(AspectOfAnotherKind "AspectOnWrongArgument<1, [a-zA-Z:]*FieldIn, [a-zA-Z:]*CellShape>")
vizlet_add_mistake(PastTheEnd "NoSuchArgument<3, ")
vizlet_add_mistake(OperatorNotConst "OperatorDoesNotTake<")
vizlet_add_mistake(NoScatter "MissingScatterOrMask<[a-zA-Z:]*ScatterCounting>")
vizlet_add_mistake(AddToInput "read-only, and so is a copy of them")
vizlet_add_mistake(InPlaceWhileEmitting "ChangedInBothPasses<1, [a-zA-Z:]*FieldInOut>")
vizlet_add_mistake(DataSetForNewMesh "WrongArgumentType<2, [a-zA-Z:]*MeshOut, [a-zA-Z:]*DataSet>")

# Without a case the file is right, so each failure above comes from its own mistake.
add_library(mistakes_unmade OBJECT Mistakes.cpp)
target_compile_options(mistakes_unmade PRIVATE -O0)
target_link_libraries(mistakes_unmade PRIVATE vizlet::framework)
