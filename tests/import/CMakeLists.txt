gg_test(import greengames::import greengames::media)
add_dependencies(test_import greengames-assimp greengames-sound)
