gg_module(script PUBLIC greengames::world PRIVATE greengames::script_check fmt::fmt)
target_link_libraries(gg_script PRIVATE rt)
