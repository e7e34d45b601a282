# Debian's pkg-config may name the MPI build. Its symbols have other versions than the serial build's, so
# the two can be in one process.
set(HDF5_NO_FIND_PACKAGE_CONFIG_FILE ON)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
vizlet_add_format_module(hdf LIBRARIES ${HDF5_C_LIBRARIES} ${VIZLET_DEFLATE_LIBRARY} vizlet_format_common)
target_include_directories(vizlet_format_hdf SYSTEM BEFORE PRIVATE ${HDF5_C_INCLUDE_DIRS})
# HDF5 2 gives this function one more argument.
target_compile_definitions(vizlet_format_hdf PRIVATE H5Dread_chunk_vers=1)
# HDF5 is never shut down, so it has to stay loaded.
target_link_options(vizlet_format_hdf PRIVATE LINKER:-z,nodelete)
