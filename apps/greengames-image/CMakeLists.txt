gg_program(greengames-image greengames::sources greengames::tiff)
