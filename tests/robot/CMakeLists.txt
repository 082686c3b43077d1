gg_test(robot greengames::gltf)
add_dependencies(test_robot make-robot)
