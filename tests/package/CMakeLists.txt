# Compiled here too, so that they are linted.
add_library(outside_programs OBJECT consumer/main.cpp converter/main.cpp first_release/main.cpp)
target_link_libraries(outside_programs PRIVATE greengames::fo3d_bake greengames::import greengames::script)
set_property(TARGET outside_programs PROPERTY UNITY_BUILD OFF)
add_executable(make-fbx make_fbx.cpp)
target_link_libraries(make-fbx PRIVATE fbx_writer)


# These use the release build as an outsider would.
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  return()
endif()
foreach(case archive anim_alone converter first_release from_git launcher layers)
  add_test(NAME package.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check.sh ${case})
  set_tests_properties(package.${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1500 RESOURCE_LOCK build_folder)
endforeach()
