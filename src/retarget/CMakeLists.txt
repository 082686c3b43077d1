gg_module(retarget PUBLIC greengames::model)
