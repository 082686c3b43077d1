gg_module(game PUBLIC greengames::contract greengames::model
               PRIVATE greengames::gltf greengames::media libdeflate::libdeflate_shared)
