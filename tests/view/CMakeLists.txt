gg_test(view greengames::view greengames::fo3d_bake greengames::gltf greengames::import fmt::fmt)
