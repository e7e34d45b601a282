# Filters, with VTK as the second opinion.
if(TARGET vizlet_converters)
  vizlet_add_test(against_vtk SOURCES *.cpp LIBRARIES vizlet_converters DEPENDS vizlet_plugins)
endif()
