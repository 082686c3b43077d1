gg_module(fo3d PUBLIC greengames::model greengames::anim PRIVATE fmt::fmt)
