gg_module(player PUBLIC greengames::audio greengames::render greengames::script greengames::window
                 PRIVATE greengames::gltf external::epoxy external::imgui fmt::fmt)
