gg_test(render greengames::render)
