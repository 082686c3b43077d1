gg_module(fit PUBLIC greengames::gltf greengames::image greengames::profile
              PRIVATE greengames::text greengames::libm fmt::fmt meshoptimizer::meshoptimizer)
gg_vectorize_loops(fit)
