gg_module(retarget PUBLIC greengames::model PRIVATE greengames::libm greengames::text fmt::fmt)
