cmake_minimum_required(VERSION 3.25)
project(warpline VERSION 0.1.0 DESCRIPTION "A cycle-level simulator of GPU caches and memory" LANGUAGES CXX)

option(WARPLINE_STATIC "Link the program statically where the system allows, so that it starts sooner" ON)
option(WARPLINE_WERROR "Treat compiler warnings as errors" OFF)
option(WARPLINE_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON) # The tracer's runtime is a shared library.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${WARPLINE_WERROR})

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
add_compile_options(-fno-semantic-interposition)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compile_options(-mpopcnt) # Masks are counted on every access; x86 has had it since 2008.
else()
  add_compile_options(-ffp-contract=off) # Fused arithmetic would round differently from one compiler to the next.
endif()

# Conda's compilers go with conda's libraries.
string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/" compiler_in_conda)
if(DEFINED ENV{CONDA_PREFIX} AND compiler_in_conda EQUAL 0)
  list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
endif()

include(GNUInstallDirs)
include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/embed.cmake)
include(scripts/cmake/speed.cmake)
find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

add_subdirectory(sim)
add_subdirectory(benchmarks)
include(scripts/cmake/install.cmake)
if(WARPLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
