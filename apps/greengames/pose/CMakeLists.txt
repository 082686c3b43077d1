target_link_libraries(greengames PRIVATE greengames::anim greengames::gltf)
