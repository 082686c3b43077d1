gg_test(retarget greengames::retarget greengames::fbx greengames::gltf)
