gg_module(sources PUBLIC greengames::core greengames::model greengames::profile greengames::platform greengames::sound_probe
                  PRIVATE greengames::fbx greengames::gltf greengames::image greengames::obj greengames::text fmt::fmt)
