# What the solvers' modules share: running one of VTK's readers, requests, cells and fields. Each links its own copy.
vizlet_glob_sources(sources)
add_library(vizlet_vtk_reading STATIC ${sources})
vizlet_compile_in_batches(vizlet_vtk_reading)
set_target_properties(vizlet_vtk_reading PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(vizlet_vtk_reading PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(vizlet_vtk_reading
  PUBLIC vizlet::converters fmt::fmt VTK::CommonCore VTK::CommonDataModel VTK::CommonExecutionModel)
