gg_test(simulate_command app_common greengames::script)
add_dependencies(test_simulate_command greengames greengames-match)
add_dependencies(test_simulate_command make-cripta-assets)
