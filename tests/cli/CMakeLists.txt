gg_test(cli greengames::cli greengames::core)
add_dependencies(test_cli programs)
