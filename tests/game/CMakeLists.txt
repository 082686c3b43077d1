gg_test(game greengames::game greengames::gltf greengames::media libdeflate::libdeflate_shared)
