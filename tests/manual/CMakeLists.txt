gg_test(manual greengames::core)
add_dependencies(test_manual programs dress-robot)
