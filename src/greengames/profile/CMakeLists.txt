gg_module(profile PUBLIC greengames::core PRIVATE greengames::text fmt::fmt)
