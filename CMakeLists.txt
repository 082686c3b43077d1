cmake_minimum_required(VERSION 3.29)
project(greengames VERSION 0.2.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(GG_FUZZERS "Link the fuzzers with libFuzzer; the sanitize preset sets it" OFF)

# Fused multiply-adds would make results depend on the CPU.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno
                    -ffunction-sections -fdata-sections)
# The presets compile a target's files a dozen at a time, which takes a third as long. GCC takes each for a header.
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  add_compile_options(-Wno-subobject-linkage)
endif()

include(cmake/dependencies.cmake)
if(EMSCRIPTEN)
  include(cmake/web.cmake)
else()
  add_link_options(LINKER:--as-needed LINKER:--gc-sections)
endif()
include(cmake/modules.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)  # so that each package is looked for once
endif()
add_subdirectory(src/greengames)

if(EMSCRIPTEN)
  add_subdirectory(apps/common)
  add_subdirectory(apps/options)
  add_subdirectory(apps/web)
elseif(PROJECT_IS_TOP_LEVEL)
  include(cmake/targets.cmake)
  gg_add_subdirectories(apps)
  include(cmake/install.cmake)

  enable_testing()
  include(GoogleTest)
  find_package(GTest CONFIG REQUIRED)
  find_package(benchmark CONFIG REQUIRED)
  gg_add_subdirectories(examples)
  gg_add_subdirectories(tests)
  add_subdirectory(fuzz)
  if(CMAKE_BUILD_TYPE STREQUAL Release)
    gg_add_subdirectories(bench)
  else()
    gg_add_subdirectories(bench EXCLUDE_FROM_ALL)
  endif()
endif()
