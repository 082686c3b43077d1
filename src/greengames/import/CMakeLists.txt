gg_module(import PUBLIC greengames::archive greengames::convert greengames::game PRIVATE greengames::fo3d_bake greengames::gltf fmt::fmt)
