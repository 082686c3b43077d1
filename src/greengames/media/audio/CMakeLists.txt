gg_module(audio PUBLIC greengames::sound_probe PRIVATE greengames::core fmt::fmt external::sndfile external::soxr)
