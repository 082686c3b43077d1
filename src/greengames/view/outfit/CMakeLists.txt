gg_module(outfit_stage PUBLIC greengames::fo3d greengames::render PRIVATE greengames::gltf)
