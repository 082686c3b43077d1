gg_test(cli greengames::core)
add_dependencies(test_cli programs)
