add_executable(gg_crowd main.cpp workload.cpp)
target_link_libraries(gg_crowd PRIVATE greengames::anim greengames::gltf greengames::platform
                                       greengames::text fmt::fmt CLI11::CLI11)
