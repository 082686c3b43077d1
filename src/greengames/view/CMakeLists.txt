add_subdirectory(render)
add_subdirectory(outfit)
add_subdirectory(player)
gg_module(view PUBLIC greengames::render greengames::outfit_stage greengames::player)
