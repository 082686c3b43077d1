gg_module(fit PUBLIC greengames::gltf PRIVATE meshoptimizer::meshoptimizer)
