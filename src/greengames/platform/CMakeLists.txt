gg_module(platform PUBLIC greengames::core PRIVATE Threads::Threads)
