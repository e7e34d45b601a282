# What the solvers' modules share: requests, cells, fields and compression. Each links its own copy.
vizlet_glob_sources(sources)
add_library(vizlet_format_common STATIC ${sources})
vizlet_compile_in_batches(vizlet_format_common)
target_compile_options(vizlet_format_common PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(vizlet_format_common PUBLIC vizlet_files fmt::fmt PRIVATE ZLIB::ZLIB ${VIZLET_DEFLATE_LIBRARY})
