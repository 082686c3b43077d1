gg_module(gltf PUBLIC greengames::model PRIVATE draco::draco_static meshoptimizer::meshoptimizer)
