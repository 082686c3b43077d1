gg_module(sound_probe PUBLIC greengames::core)
