gg_module(sources PUBLIC greengames::media greengames::model PRIVATE greengames::fbx greengames::gltf)
