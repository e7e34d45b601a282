set(HDF5_NO_FIND_PACKAGE_CONFIG_FILE ON)
find_package(HDF5 REQUIRED COMPONENTS C)
vizlet_add_test(hdf_formats SOURCES *Test.cpp DEPENDS vizlet_plugins LIBRARIES vizlet_file_samples ${HDF5_C_LIBRARIES})
target_include_directories(hdf_formats_tests SYSTEM BEFORE PRIVATE ${HDF5_C_INCLUDE_DIRS})
