gg_module(profile PUBLIC greengames::core)
