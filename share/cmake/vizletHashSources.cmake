# Run as a script: writes the C++ file OUTPUT, which holds one hash of all the FILES.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "extern \"C\" __attribute__((visibility(\"default\"))) const char* const VizletPluginSources = \"${hash}\";\n")
