cmake_minimum_required(VERSION 3.20)
project(plugin LANGUAGES CXX)

find_package(vizlet REQUIRED)
vizlet_add_plugin(plugin NAME @NAME@ VERSION 1.0 SOURCES plugin.cpp)

enable_testing()
add_executable(plugin_test test.cpp)
target_link_libraries(plugin_test PRIVATE vizlet::framework)
add_test(NAME @NAME@ COMMAND plugin_test $<TARGET_FILE:plugin>)
