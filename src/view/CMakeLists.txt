gg_module(view PUBLIC greengames::anim greengames::game greengames::media SDL3::SDL3-shared
               PRIVATE greengames::gltf external::epoxy external::imgui fmt::fmt)
