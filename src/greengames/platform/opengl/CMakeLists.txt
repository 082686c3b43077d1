gg_module(opengl PRIVATE greengames::core external::epoxy)
