gg_test(fo3d greengames::fo3d_bake greengames::gltf greengames::media)
add_dependencies(test_fo3d greengames-assimp)
