find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_path(VIZLET_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(VIZLET_XXHASH_LIBRARY xxhash REQUIRED)

vizlet_glob_sources(sources)
list(FILTER sources EXCLUDE REGEX "/(comm/mpi|cont/cuda)/[^/]*$")
add_library(vizlet_framework SHARED ${sources})
add_library(vizlet::framework ALIAS vizlet_framework)
set_target_properties(vizlet_framework PROPERTIES OUTPUT_NAME vizlet EXPORT_NAME framework SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
vizlet_compile_in_batches(vizlet_framework)

# Headers are included as <vizlet/cont/...>, here as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/include/vizlet SYMBOLIC)
target_include_directories(vizlet_framework PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# Plugins hold inlined framework code, so each minor release has an ABI of its own.
target_compile_definitions(vizlet_framework
  PUBLIC VIZLET_ABI="${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}" VIZLET_VERSION="${PROJECT_VERSION}"
  PRIVATE BOOST_DLL_USE_STD_FS VIZLET_VECTOR_VARIANTS)
target_compile_features(vizlet_framework PUBLIC cxx_std_20)
# Loops vectorize only without errno, and give the same bits on every processor only without fused operations.
target_compile_options(vizlet_framework PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno -ffp-contract=off>)
# A short loop over a cell's points is a fifth slower where it happens to straddle a cache line.
target_compile_options(vizlet_framework PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-falign-loops=32>)
target_link_libraries(vizlet_framework PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json TBB::tbb ${VIZLET_XXHASH_LIBRARY} ${CMAKE_DL_LIBS})
target_include_directories(vizlet_framework SYSTEM PRIVATE ${VIZLET_XXHASH_INCLUDE_DIR})
# Nothing in them is hot, and they take long to optimize.
set_source_files_properties(pipeline/Graph.cpp pipeline/GraphRunner.cpp pipeline/detail/NodeStates.cpp pipeline/SavedGraph.cpp
  PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O1>)

file(GLOB built_in CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/*/plugin.cpp)
list(TRANSFORM built_in REPLACE "/plugin.cpp" "")
list(JOIN built_in "/" built_in)
set_source_files_properties(plugin/BuiltIn.cpp PROPERTIES COMPILE_DEFINITIONS VIZLET_BUILT_IN_PLUGINS="${built_in}")

if(VIZLET_WITH_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_library(vizlet_mpi MODULE comm/mpi/MpiTransport.cpp)
  set_target_properties(vizlet_mpi PROPERTIES
    OUTPUT_NAME mpi PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet)
  target_link_libraries(vizlet_mpi PRIVATE vizlet::framework MPI::MPI_CXX)
  install(TARGETS vizlet_mpi DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet)
endif()

if(VIZLET_WITH_CUDA)
  add_library(vizlet_cuda MODULE)
  file(GLOB sources CONFIGURE_DEPENDS cont/cuda/*.cpp)
  vizlet_compile_in_batches(vizlet_cuda)
  vizlet_target_cuda_sources(vizlet_cuda ONLY_FOR_GPU ${sources})
  set_target_properties(vizlet_cuda PROPERTIES
    OUTPUT_NAME cuda PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet INSTALL_RPATH "$ORIGIN/..")
  target_link_libraries(vizlet_cuda PRIVATE vizlet::framework)
  target_link_options(vizlet_cuda PRIVATE LINKER:--no-undefined)
  install(TARGETS vizlet_cuda DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet)
endif()

install(TARGETS vizlet_framework EXPORT vizletTargets)
install(CODE "include(\"${PROJECT_SOURCE_DIR}/cmake/InstallHeaders.cmake\")
  vizlet_install_headers(\"${CMAKE_CURRENT_SOURCE_DIR}\" \"${CMAKE_INSTALL_INCLUDEDIR}/vizlet\")")
