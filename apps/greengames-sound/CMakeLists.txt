gg_program(greengames-sound greengames::audio greengames::sources)
