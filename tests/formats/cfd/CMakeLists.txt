find_package(ZLIB REQUIRED)
vizlet_add_test(cfd SOURCES *Test.cpp DEPENDS vizlet_plugins LIBRARIES vizlet_file_samples ZLIB::ZLIB)
