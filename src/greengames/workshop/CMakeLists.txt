gg_module(workshop PUBLIC greengames::view
                   PRIVATE greengames::fo3d_bake greengames::import greengames::sources external::imgui fmt::fmt)
