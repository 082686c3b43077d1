gg_test(import_command greengames::game)
add_dependencies(test_import_command greengames)
