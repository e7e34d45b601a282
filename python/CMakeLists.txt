# The package is for the system's Python, unless Python_EXECUTABLE or CMAKE_PREFIX_PATH names another.
find_program(Python_EXECUTABLE python3 PATHS /usr/bin NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module OPTIONAL_COMPONENTS Development.Embed)
find_package(pybind11 2.10 REQUIRED CONFIG)
find_package(fmt REQUIRED)

set(VIZLET_PYTHON_DIR lib/python3/dist-packages CACHE STRING "The folder of Python's packages, from the prefix")
cmake_path(SET installed NORMALIZE ${VIZLET_PYTHON_DIR}/vizlet)
set(package ${PROJECT_BINARY_DIR}/${installed})
file(MAKE_DIRECTORY ${package})
file(RELATIVE_PATH package_to_lib ${package} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(RELATIVE_PATH lib_to_packages ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${PROJECT_BINARY_DIR}/${VIZLET_PYTHON_DIR})
file(RELATIVE_PATH lib_to_bin ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
Python_add_library(vizlet_python MODULE WITH_SOABI ${sources} reader/Client.cpp)
set_target_properties(vizlet_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN/${package_to_lib}"
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(vizlet_python PRIVATE vizlet_files pybind11::headers fmt::fmt)
target_compile_definitions(vizlet_python PRIVATE VIZLET_LIB_TO_BIN="${lib_to_bin}")
# Nothing here is hot, and pybind11 takes long to optimize.
target_compile_options(vizlet_python PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
add_dependencies(vizlet_python vizlet_plugins vizlet_python_reader)
install(TARGETS vizlet_python DESTINATION ${installed})

add_executable(vizlet_python_reader reader/main.cpp)
set_target_properties(vizlet_python_reader PROPERTIES
  OUTPUT_NAME reader RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet INSTALL_RPATH "$ORIGIN/..")
target_link_libraries(vizlet_python_reader PRIVATE vizlet_files fmt::fmt)
target_compile_options(vizlet_python_reader PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
install(TARGETS vizlet_python_reader DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet)

if(Python_Development.Embed_FOUND)
  add_library(vizlet_python_host MODULE host/Host.cpp)
  set_target_properties(vizlet_python_host PROPERTIES
    OUTPUT_NAME python PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/vizlet INSTALL_RPATH "$ORIGIN/..")
  target_link_libraries(vizlet_python_host PRIVATE vizlet::framework Python::Python)
  target_compile_definitions(vizlet_python_host PRIVATE
    VIZLET_PYTHON="${Python_EXECUTABLE}" VIZLET_LIB_TO_PACKAGES="${lib_to_packages}")
  install(TARGETS vizlet_python_host DESTINATION ${CMAKE_INSTALL_LIBDIR}/vizlet)
else()
  message(WARNING "${Python_EXECUTABLE} has no shared library, so the command line and the window will not run Python plugins")
endif()

file(GLOB modules CONFIGURE_DEPENDS vizlet/*.py vizlet/*.pyi vizlet/py.typed)
foreach(module IN LISTS modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()
# So that `build/python` serves as a PYTHONPATH.
file(CREATE_LINK ${package} ${CMAKE_CURRENT_BINARY_DIR}/vizlet SYMBOLIC)

# The filters' type stubs come from the registry. The builder's own plugins stay out of it.
file(GLOB_RECURSE filters ${PROJECT_SOURCE_DIR}/plugins/*.cpp)
add_custom_command(OUTPUT ${package}/_registry.pyi DEPENDS vizlet_python ${modules} ${filters}
  COMMAND ${CMAKE_COMMAND} -E env --unset=VIZLET_PLUGIN_PATH XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}
          ${Python_EXECUTABLE} -B -m vizlet._stubs ${package}/_registry.pyi
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/${VIZLET_PYTHON_DIR} VERBATIM)
add_custom_target(vizlet_python_stubs ALL DEPENDS ${package}/_registry.pyi)
install(FILES ${modules} ${package}/_registry.pyi DESTINATION ${installed})
