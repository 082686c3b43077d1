gg_test(core greengames::platform)
