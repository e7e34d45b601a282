vizlet_add_test(series SOURCES *Test.cpp DEPENDS vizlet_plugins LIBRARIES vizlet_file_samples)
