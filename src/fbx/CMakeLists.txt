gg_module(fbx PUBLIC greengames::model PRIVATE libdeflate::libdeflate_shared)
