gg_module(script PUBLIC greengames::world PRIVATE greengames::script_check rt)
