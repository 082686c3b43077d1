gg_module(opengl PUBLIC external::epoxy PRIVATE greengames::platform)
