gg_test(convert greengames::contract greengames::convert fbx_writer)
