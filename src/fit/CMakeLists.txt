gg_module(fit PUBLIC greengames::gltf PRIVATE greengames::anim greengames::media meshoptimizer::meshoptimizer)
gg_vectorize_loops(fit)
