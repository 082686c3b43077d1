gg_test(fbx greengames::fbx fbx_writer)
