gg_test(workshop greengames::workshop)
