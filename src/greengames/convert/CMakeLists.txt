gg_module(convert PUBLIC greengames::fit greengames::sources
                  PRIVATE greengames::libm greengames::retarget greengames::text fmt::fmt)
