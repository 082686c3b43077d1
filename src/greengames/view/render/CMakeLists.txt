# Dear ImGui stays out, since its library loads SDL and GLFW.
gg_module(render PUBLIC greengames::anim greengames::image greengames::opengl
                 PRIVATE greengames::text fmt::fmt)
