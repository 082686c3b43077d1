gg_test(hardening greengames::game greengames::gltf greengames::media libdeflate::libdeflate_shared)
add_dependencies(test_hardening programs)
