gg_test(manual greengames::import greengames::script)
add_dependencies(test_manual programs dress-robot)
target_compile_definitions(test_manual PRIVATE GG_COMPILER="${CMAKE_CXX_COMPILER}"
                                               GG_PACKAGE_HEADERS="${GG_xxhash_INCLUDE}")
