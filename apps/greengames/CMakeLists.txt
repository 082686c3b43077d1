# Each folder here holds a group of commands, and links into this program what they need.
gg_program(greengames greengames::cli)
gg_add_subdirectories(.)
