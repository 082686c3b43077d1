gg_test(fit greengames::fit greengames::contract greengames::media)
