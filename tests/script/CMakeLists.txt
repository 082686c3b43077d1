gg_test(script greengames::script greengames::script_check greengames::gltf greengames::media)
