cmake_minimum_required(VERSION 3.20)
project(plugin LANGUAGES CXX)

find_package(vizlet REQUIRED)
vizlet_add_plugin(plugin NAME kept VERSION 1.0 SOURCES plugin.cpp)
