cmake_minimum_required(VERSION 3.22)
project(dyad VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Sorts text into very many classes")

option(DYAD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(DYAD_WERROR "Treat compiler warnings as errors" OFF)
set(DYAD_SANITIZE "" CACHE STRING "A value for -fsanitize=, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(baselines)
add_subdirectory(experiments)
add_subdirectory(cli)

if(DYAD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
