# Filters, with VTK as the second opinion. A folder holds the tests of the plugin of its name.
if(NOT TARGET vizlet_converters)
  return()
endif()
set(modules FiltersCore FiltersExtraction FiltersFlowPaths FiltersGeneral FiltersGeometry FiltersParallel
  FiltersSources FiltersVerdict CommonTransforms ImagingCore ImagingStatistics)
find_package(VTK REQUIRED COMPONENTS ${modules})
list(TRANSFORM modules PREPEND VTK::)

file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER folders EXCLUDE REGEX "[.]")
foreach(folder IN LISTS folders)
  vizlet_add_test(${folder}_vtk SOURCES ${folder}/*.cpp LIBRARIES vizlet_converters ${modules} DEPENDS vizlet_plugins)
endforeach()
