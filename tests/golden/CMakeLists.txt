gg_test(golden greengames::convert greengames::image greengames::libm fbx_writer)
