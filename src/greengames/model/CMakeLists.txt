gg_module(model PUBLIC greengames::core glm::glm-header-only)
gg_vectorize_loops(model)
