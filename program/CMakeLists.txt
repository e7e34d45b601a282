find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# What the programs share: parsing, messages and exit statuses.
file(GLOB shared CONFIGURE_DEPENDS *.cpp)
add_library(vizlet_program STATIC ${shared})
target_include_directories(vizlet_program PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(vizlet_program PUBLIC vizlet_files vizlet::framework fmt::fmt PRIVATE CLI11::CLI11)

# Nothing here is hot, and CLI11 takes long to parse and optimize.
set_target_properties(vizlet_program PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(vizlet_program PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
