add_executable(bench_validate validate_bench.cpp)
target_link_libraries(bench_validate PRIVATE bench_support benchmark::benchmark_main greengames::game greengames::gltf)
add_dependencies(bench_validate greengames)
