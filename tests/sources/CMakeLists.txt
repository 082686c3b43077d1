gg_test(sources greengames::gltf greengames::media greengames::sources fbx_writer)
add_dependencies(test_sources greengames-assimp greengames-image greengames-sound)
