target_link_libraries(greengames PRIVATE greengames::core)
