gg_module(sources PUBLIC greengames::image greengames::model greengames::platform
                  PRIVATE greengames::fbx greengames::gltf greengames::text fmt::fmt)
