add_subdirectory(image)
add_subdirectory(sound_probe)
add_subdirectory(audio)
gg_module(media PUBLIC greengames::image greengames::audio)
