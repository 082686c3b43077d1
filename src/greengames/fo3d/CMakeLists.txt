gg_module(fo3d PUBLIC greengames::anim greengames::platform
               PRIVATE greengames::libm greengames::profile greengames::text fmt::fmt)
