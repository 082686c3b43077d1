gg_module(view PUBLIC greengames::anim greengames::fo3d greengames::media greengames::script SDL3::SDL3-shared
               PRIVATE greengames::gltf external::epoxy external::imgui fmt::fmt)
