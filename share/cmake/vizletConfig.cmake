# Gives the targets vizlet::framework and vizlet::converters, and the function vizlet_add_plugin().
include(${CMAKE_CURRENT_LIST_DIR}/vizletTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/vizletPlugin.cmake)
