gg_module(archive PUBLIC greengames::core PRIVATE greengames::text fmt::fmt miniz::miniz)
