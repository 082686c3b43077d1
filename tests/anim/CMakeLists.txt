gg_test(anim greengames::anim)
