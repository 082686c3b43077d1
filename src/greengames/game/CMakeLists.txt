gg_module(game PUBLIC greengames::contract greengames::model greengames::platform greengames::text
               PRIVATE greengames::gltf greengames::image greengames::libm greengames::sound_probe fmt::fmt libdeflate::libdeflate_shared)
