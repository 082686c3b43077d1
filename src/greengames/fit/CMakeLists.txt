gg_module(fit PUBLIC greengames::gltf greengames::profile
              PRIVATE greengames::anim greengames::image greengames::libm greengames::text fmt::fmt
                      meshoptimizer::meshoptimizer)
gg_vectorize_loops(fit)
