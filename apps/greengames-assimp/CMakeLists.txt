gg_program(greengames-assimp greengames::obj greengames::sources assimp::assimp)
