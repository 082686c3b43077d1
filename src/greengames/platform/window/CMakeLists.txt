gg_module(window PUBLIC greengames::core SDL3::SDL3-shared PRIVATE greengames::opengl greengames::platform)
