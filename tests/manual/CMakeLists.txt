gg_test(manual greengames::import greengames::script)
add_dependencies(test_manual programs dress-robot)
