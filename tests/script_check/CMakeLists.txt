gg_test(script_check greengames::script_check)
