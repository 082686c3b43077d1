gg_test(profile greengames::profile)
