gg_test(gltf greengames::gltf greengames::contract greengames::media draco::draco_static meshoptimizer::meshoptimizer)
