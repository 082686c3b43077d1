gg_module(contract PUBLIC greengames::core PRIVATE greengames::gltf greengames::media)
