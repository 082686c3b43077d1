gg_module(import PUBLIC greengames::fit greengames::game
                 PRIVATE greengames::media greengames::sources)
