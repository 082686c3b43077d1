gg_module(import PUBLIC greengames::fit greengames::game
                 PRIVATE greengames::fo3d_bake greengames::libm greengames::media greengames::retarget
                         greengames::sources fmt::fmt)
