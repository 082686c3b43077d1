gg_program(greengames-assimp greengames::media greengames::sources assimp::assimp)
# First in line, so that what Assimp needs of std::string is not taken from an object that loads the sound codecs.
target_link_options(greengames-assimp PRIVATE -lstdc++)
