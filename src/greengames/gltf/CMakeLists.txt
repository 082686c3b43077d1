gg_module(gltf PUBLIC greengames::core greengames::model greengames::profile greengames::platform greengames::text
               PRIVATE greengames::image greengames::libm fmt::fmt draco::draco_static
                       meshoptimizer::meshoptimizer)
gg_vectorize_loops(gltf)
