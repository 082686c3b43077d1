gg_module(game PUBLIC greengames::contract greengames::model greengames::platform greengames::text
               PRIVATE greengames::gltf greengames::media fmt::fmt libdeflate::libdeflate_shared)
