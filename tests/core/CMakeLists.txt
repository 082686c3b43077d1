gg_test(core greengames::core)
