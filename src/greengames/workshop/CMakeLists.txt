gg_module(workshop PUBLIC greengames::view
                   PRIVATE greengames::convert greengames::fo3d_bake greengames::import greengames::profile
                           greengames::sources greengames::text external::imgui fmt::fmt)
