gg_test(anim_command greengames::gltf)
add_dependencies(test_anim_command greengames gg_crowd)
