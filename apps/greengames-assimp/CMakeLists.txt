gg_program(greengames-assimp greengames::media greengames::sources assimp::assimp)
