target_link_libraries(greengames PRIVATE greengames::fo3d_bake)
