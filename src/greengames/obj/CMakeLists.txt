gg_module(obj PUBLIC greengames::core greengames::model PRIVATE greengames::image greengames::text fmt::fmt)
