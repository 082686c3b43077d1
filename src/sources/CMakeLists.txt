gg_module(sources PUBLIC greengames::model PRIVATE greengames::fbx greengames::gltf greengames::media)
