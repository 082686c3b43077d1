gg_module(anim PUBLIC greengames::model PRIVATE hwy::hwy)
