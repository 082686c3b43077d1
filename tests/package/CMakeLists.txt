# Compiled here too, so that it is linted.
add_library(consumer_source OBJECT consumer/main.cpp)
target_link_libraries(consumer_source PRIVATE greengames::anim)

# These use the release build as an outsider would.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()
foreach(case archive installed from_git launcher)
  add_test(NAME package.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case})
  set_tests_properties(package.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1500 RUN_SERIAL ON)
endforeach()
