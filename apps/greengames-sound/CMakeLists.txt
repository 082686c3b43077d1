gg_program(greengames-sound greengames::media greengames::sources)
