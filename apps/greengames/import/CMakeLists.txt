target_link_libraries(greengames PRIVATE greengames::import greengames::sources)
add_dependencies(greengames greengames-assimp greengames-image greengames-sound)
