gg_module(fo3d_bake PUBLIC greengames::fo3d PRIVATE greengames::sources Qhull::qhull_r)
