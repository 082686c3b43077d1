gg_module(contract PUBLIC greengames::profile
                   PRIVATE greengames::gltf greengames::image greengames::model greengames::text fmt::fmt)
