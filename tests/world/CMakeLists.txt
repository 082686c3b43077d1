gg_test(world greengames::world)
