gg_test(contract greengames::contract greengames::gltf greengames::media meshoptimizer::meshoptimizer)
