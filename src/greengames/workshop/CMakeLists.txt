gg_module(workshop PUBLIC greengames::import greengames::view
                   PRIVATE greengames::convert greengames::fo3d_bake greengames::gltf greengames::profile
                           greengames::sources greengames::text external::imgui fmt::fmt)
