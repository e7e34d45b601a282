file(REMOVE_RECURSE ${KIT})
file(COPY ${PROGRAMS} DESTINATION ${KIT}/bin)
file(COPY ${LIBRARIES}/vizlet DESTINATION ${KIT}/lib)
file(COPY ${SCRIPT} DESTINATION ${KIT} FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

file(GLOB_RECURSE modules ${LIBRARIES}/vizlet/*.so)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${PROGRAMS} MODULES ${modules} RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)[.]so")
file(COPY ${needed} DESTINATION ${KIT}/lib FOLLOW_SYMLINK_CHAIN)

file(GLOB_RECURSE binaries ${KIT}/bin/* ${KIT}/lib/*)
list(FILTER binaries INCLUDE REGEX "/(bin/gpu_|lib/vizlet/|lib/libvizlet)")
execute_process(COMMAND ${STRIP} ${binaries} COMMAND_ERROR_IS_FATAL ANY)

execute_process(COMMAND du --summarize --block-size=1000000 ${KIT} OUTPUT_VARIABLE size COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" size "${size}")
if(size GREATER_EQUAL 60)
  message(FATAL_ERROR "${KIT} has ${size} MB, but must stay under 60")
endif()
message(STATUS "${KIT} has ${size} MB")
