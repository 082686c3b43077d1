gg_program(greengames-view greengames::cli greengames::sources greengames::view fmt::fmt)
