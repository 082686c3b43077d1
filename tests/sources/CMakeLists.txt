gg_test(sources greengames::gltf greengames::media greengames::sources)
add_dependencies(test_sources greengames-assimp)
