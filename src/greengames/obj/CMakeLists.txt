gg_module(obj PUBLIC greengames::core greengames::model greengames::profile greengames::text PRIVATE greengames::image fmt::fmt)
