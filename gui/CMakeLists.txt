set(vtk_modules
  CommonCore CommonDataModel FiltersSources GUISupportQt InteractionStyle RenderingCore RenderingOpenGL2
  RenderingVolume RenderingVolumeOpenGL2)
find_package(VTK 9.1 REQUIRED COMPONENTS ${vtk_modules})
list(TRANSFORM vtk_modules PREPEND VTK::)
find_package(Qt${VTK_QT_VERSION} REQUIRED COMPONENTS Svg Widgets)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "^main.cpp")
add_library(vizlet_window STATIC ${sources} look/icons.qrc)
target_link_libraries(vizlet_window PUBLIC vizlet_converters vizlet_engine_client Qt${VTK_QT_VERSION}::Widgets ${vtk_modules})
target_link_libraries(vizlet_window PRIVATE Qt${VTK_QT_VERSION}::Svg)
# Qt would define `emit` as nothing.
target_compile_definitions(vizlet_window PUBLIC QT_NO_KEYWORDS)
# Parsing Qt's and VTK's headers is most of each file's cost.
set_target_properties(vizlet_window PROPERTIES AUTORCC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 28)
target_compile_options(vizlet_window PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
set_source_files_properties(view/Positions.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS "$<$<NOT:$<CONFIG:Debug>>:-O3;-fno-math-errno;-fno-trapping-math>")
vtk_module_autoinit(TARGETS vizlet_window MODULES ${vtk_modules})

add_executable(vizlet-gui main.cpp)
target_link_libraries(vizlet-gui PRIVATE vizlet_window)
target_compile_options(vizlet-gui PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
add_dependencies(vizlet-gui vizlet-engine)
install(TARGETS vizlet-gui)

# For the tests, which need the same Qt.
set_target_properties(vizlet_window PROPERTIES VIZLET_QT Qt${VTK_QT_VERSION})
