gg_test(game_command greengames::gltf)
add_dependencies(test_game_command greengames)
