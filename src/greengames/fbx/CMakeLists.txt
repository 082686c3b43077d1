gg_module(fbx PUBLIC greengames::core greengames::model greengames::profile greengames::platform
              PRIVATE greengames::libm greengames::text libdeflate::libdeflate_shared)
