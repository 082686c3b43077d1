# Makes FBX files for the tests and the benchmark.
add_library(fbx_writer STATIC element.cpp sketch.cpp)
target_include_directories(fbx_writer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(fbx_writer PUBLIC greengames::text fmt::fmt PRIVATE libdeflate::libdeflate_shared)
target_compile_options(fbx_writer PRIVATE -O0)
