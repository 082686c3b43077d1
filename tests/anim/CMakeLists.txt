gg_test(anim greengames::anim greengames::gltf hwy::hwy)
