add_executable(bench_match match_bench.cpp)
target_link_libraries(bench_match PRIVATE bench_support benchmark::benchmark_main greengames::gltf greengames::script)
add_dependencies(bench_match greengames-match)
