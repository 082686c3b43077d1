gg_test(import_command greengames::game greengames::media)
add_dependencies(test_import_command greengames greengames-match greengames-view)
