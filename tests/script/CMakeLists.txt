gg_test(script greengames::script greengames::script_check greengames::gltf greengames::media)
target_include_directories(test_script SYSTEM PRIVATE ${GG_quickjs_INCLUDE})
