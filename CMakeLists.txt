cmake_minimum_required(VERSION 3.25)
project(Alignscope VERSION 0.1.0 DESCRIPTION "Aligns two embedding spaces, and shows it" LANGUAGES CXX)

option(ALIGNSCOPE_WERROR "Treat warnings as errors" OFF)
option(ALIGNSCOPE_TESTS "Offer the target \"tests\": the tests and benchmarks" ON)
option(ALIGNSCOPE_UNITY "Compile each folder as one unit: quicker from scratch, slower after one edit" ON)
option(ALIGNSCOPE_SANITIZE "Build with Clang's sanitizers, and for libFuzzer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT ALIGNSCOPE_SANITIZE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(ALIGNSCOPE_SANITIZE)
  add_compile_options(-fsanitize=address -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(widgets)
add_subdirectory(app)
if(NOT ALIGNSCOPE_SANITIZE)
  add_subdirectory(packaging)
endif()
if(ALIGNSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()

# The programs look for the samples in ../share, from their own folder.
file(COPY resources/sample resources/cells DESTINATION share/alignscope)
