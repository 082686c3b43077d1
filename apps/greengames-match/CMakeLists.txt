gg_program(greengames-match greengames::cli greengames::script)
