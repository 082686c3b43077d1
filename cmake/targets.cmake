# Programs and tests. Each takes every .cpp file at or below its folder.

add_custom_target(programs)

function(gg_add_subdirectories folder)
  file(GLOB lists CONFIGURE_DEPENDS ${folder}/*/CMakeLists.txt)
  list(FILTER lists EXCLUDE REGEX "/apps/web/CMakeLists.txt$")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH subdirectory)
    add_subdirectory(${subdirectory} ${ARGN})
  endforeach()
endfunction()

# gg_program(NAME target...) defines a shipped program.
function(gg_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  gg_needs(${ARGN})
  target_link_libraries(${name} PRIVATE app_common ${ARGN})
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
