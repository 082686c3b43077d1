gg_test(view greengames::view)
