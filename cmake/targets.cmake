# The three kinds of target: module, program and test. Each takes every .cpp file at or below its folder.

add_custom_target(programs)     # what ./greengames needs
add_custom_target(lint_inputs)  # generated headers that clang-tidy needs

function(gg_add_subdirectories folder)
  file(GLOB lists CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH subdirectory)
    add_subdirectory(${subdirectory} ${ARGN})
  endforeach()
endfunction()

# gg_module(NAME [PUBLIC target...] [PRIVATE target...]) defines greengames::NAME.
# Its headers are reached as "greengames/NAME/file.hpp" through an include folder of their own, so that including a
# module which is not a declared dependency fails to compile.
function(gg_module name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(headers ${PROJECT_BINARY_DIR}/modules/${name})
  file(MAKE_DIRECTORY ${headers}/greengames)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/greengames/${name} SYMBOLIC)

  add_library(gg_${name} STATIC ${sources})
  add_library(greengames::${name} ALIAS gg_${name})
  set_target_properties(gg_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(gg_${name} PROPERTIES EXCLUDE_FROM_ALL ON)  # another project builds only what it links
  endif()
  target_compile_features(gg_${name} PUBLIC cxx_std_23)
  target_include_directories(gg_${name} PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_link_libraries(gg_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
  set_property(GLOBAL APPEND PROPERTY GG_MODULES ${name})
endfunction()

# gg_program(NAME target...) defines a shipped program.
function(gg_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # The loader looks each symbol up in the libraries in this order, and most are the standard libraries'.
  target_link_options(${name} PRIVATE -lstdc++ $<$<CONFIG:Release>:-lc>)
  add_dependencies(programs ${name})
  set_property(GLOBAL APPEND PROPERTY GG_PROGRAMS ${name})
endfunction()

# gg_test(NAME target...) defines test_NAME and registers its cases as NAME.Suite.Case.
function(gg_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support GTest::gtest_main ${ARGN})
  target_compile_options(test_${name} PRIVATE -O0)  # test code takes longer to optimise than to run
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900)
endfunction()

# Lets a module's loops over vertices and keys vectorise. It changes no result.
function(gg_vectorize_loops name)
  target_compile_options(gg_${name} PRIVATE -ftree-vectorize -fno-trapping-math)
endfunction()
