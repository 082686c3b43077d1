gg_program(greengames-view greengames::archive greengames::cli greengames::fo3d_bake greengames::sources greengames::view
           greengames::workshop fmt::fmt)
target_link_libraries(greengames-view PRIVATE app_options)
