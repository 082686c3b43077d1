gg_module(gltf PUBLIC greengames::core greengames::model greengames::profile greengames::platform
               PRIVATE greengames::image greengames::libm greengames::text fmt::fmt draco::draco_static
                       meshoptimizer::meshoptimizer)
gg_vectorize_loops(gltf)
