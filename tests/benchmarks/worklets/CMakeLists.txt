find_package(TBB REQUIRED)
vizlet_add_benchmark(worklets SOURCES AgainstHandWritten.cpp LIBRARIES TBB::tbb)
