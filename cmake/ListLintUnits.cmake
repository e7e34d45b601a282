# Writes BUILD/lint-units.txt: each translation unit of that build whose sources match WITHIN, or those of them
# that hold one of FILES.
# Several small sources may be compiled as one unit, and clang-tidy is as much faster that way as the compiler.
file(READ ${BUILD}/compile_commands.json commands)
string(REGEX MATCHALL "\"file\": \"[^\"]+\"" entries "${commands}")
list(TRANSFORM entries REPLACE "\"file\": \"(.*)\"" "\\1")
list(REMOVE_DUPLICATES entries)
list(FILTER entries EXCLUDE REGEX "_autogen/|cmake_pch")

set(units "")
foreach(unit IN LISTS entries)
  set(names "${unit}")
  if(unit MATCHES "/Unity/")
    file(READ "${unit}" names)
  endif()
  string(REPLACE ";" "|" wanted "${FILES}")
  if(names MATCHES "${WITHIN}" AND (NOT wanted OR names MATCHES "${wanted}"))
    string(APPEND units "${unit}\n")
  endif()
endforeach()
file(WRITE ${BUILD}/lint-units.txt "${units}")
