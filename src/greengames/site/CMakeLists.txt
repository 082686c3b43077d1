gg_module(site PUBLIC greengames::core PRIVATE greengames::text fmt::fmt libdeflate::libdeflate_shared miniz::miniz)
