gg_module(gltf PUBLIC greengames::model PRIVATE greengames::media draco::draco_static meshoptimizer::meshoptimizer)
gg_vectorize_loops(gltf)
