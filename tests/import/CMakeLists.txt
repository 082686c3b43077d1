gg_test(import greengames::import greengames::media libjpeg-turbo::turbojpeg miniz::miniz)
add_dependencies(test_import greengames-assimp greengames-image greengames-sound)
