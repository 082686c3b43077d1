add_executable(gg_crowd main.cpp workload.cpp)
target_link_libraries(gg_crowd PRIVATE greengames::anim greengames::gltf CLI11::CLI11)
