gg_module(fo3d_bake PUBLIC greengames::fo3d PRIVATE greengames::gltf greengames::sources Qhull::qhull_r)
set_property(SOURCE bake/index.cpp PROPERTY COMPILE_DEFINITIONS GG_VERSION="${PROJECT_VERSION}")
