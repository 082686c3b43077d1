gg_test(view_command greengames::gltf greengames::media)
add_dependencies(test_view_command greengames greengames-view)
