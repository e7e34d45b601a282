find_package(VTK REQUIRED COMPONENTS cgns netcdf)
vizlet_add_test(scans SOURCES *Test.cpp DEPENDS vizlet_plugins LIBRARIES vizlet_file_samples VTK::cgns VTK::netcdf)
