gg_test(media greengames::media)
