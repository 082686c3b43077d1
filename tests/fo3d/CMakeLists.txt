gg_test(fo3d greengames::fo3d_bake greengames::gltf greengames::media fmt::fmt)
add_dependencies(test_fo3d greengames-assimp)
