add_executable(bench_anim anim_bench.cpp ../crowd/workload.cpp)
target_link_libraries(bench_anim PRIVATE bench_support benchmark::benchmark_main greengames::anim greengames::gltf)
add_dependencies(bench_anim greengames)
