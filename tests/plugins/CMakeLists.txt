vizlet_add_test(plugins SOURCES *.cpp DEPENDS vizlet_plugins)

# A folder holds the tests of the plugin of its name.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER folders EXCLUDE REGEX "[.]")
foreach(folder IN LISTS folders)
  vizlet_add_test(${folder} SOURCES ${folder}/*.cpp DEPENDS vizlet_plugins)
endforeach()
