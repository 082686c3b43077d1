gg_module(fo3d_bake PUBLIC greengames::fo3d
                    PRIVATE greengames::gltf greengames::sources greengames::text fmt::fmt)
set_property(SOURCE internal/bake/index.cpp PROPERTY COMPILE_DEFINITIONS GG_VERSION="${PROJECT_VERSION}")
