gg_module(script PUBLIC greengames::core greengames::game greengames::world
          PRIVATE greengames::script_check greengames::text fmt::fmt HEADERS external::quickjs)
