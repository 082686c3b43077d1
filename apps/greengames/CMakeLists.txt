# Each folder here holds a group of commands, and links into this program what they need.
gg_program(greengames greengames::cli)
target_link_libraries(greengames PRIVATE app_options)
gg_add_subdirectories(.)
