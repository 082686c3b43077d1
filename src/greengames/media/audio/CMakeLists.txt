gg_module(audio PUBLIC greengames::core PRIVATE fmt::fmt external::sndfile external::soxr)
