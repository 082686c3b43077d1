gg_module(model PUBLIC greengames::core glm::glm-header-only PRIVATE meshoptimizer::meshoptimizer)
gg_vectorize_loops(model)
