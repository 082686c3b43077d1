gg_module(fbx PUBLIC greengames::model greengames::platform
              PRIVATE greengames::libm greengames::text fmt::fmt libdeflate::libdeflate_shared)
