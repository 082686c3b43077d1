gg_program(greengames-assimp greengames::libm greengames::obj greengames::sources assimp::assimp pugixml::pugixml)
