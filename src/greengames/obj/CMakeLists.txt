gg_module(obj PUBLIC greengames::core greengames::model greengames::profile PRIVATE greengames::image greengames::text fmt::fmt)
