gg_module(platform PUBLIC greengames::core PRIVATE Threads::Threads)
add_subdirectory(opengl)
add_subdirectory(window)
