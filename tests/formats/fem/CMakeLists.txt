vizlet_add_test(fem SOURCES *Test.cpp DEPENDS vizlet_plugins LIBRARIES vizlet_file_samples)
