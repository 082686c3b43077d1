gg_module(sources PUBLIC greengames::model PRIVATE greengames::gltf greengames::media)
