gg_module(fo3d PUBLIC greengames::anim greengames::platform PRIVATE greengames::libm greengames::text fmt::fmt)
