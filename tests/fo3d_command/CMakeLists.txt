gg_test(fo3d_command greengames::fo3d_bake greengames::gltf greengames::media fmt::fmt)
add_dependencies(test_fo3d_command greengames greengames-match dress-robot make-wardrobe)
