gg_test(fo3d_command greengames::fo3d_bake greengames::gltf)
add_dependencies(test_fo3d_command greengames dress-robot make-wardrobe)
