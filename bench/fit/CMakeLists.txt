add_executable(bench_fit fit_bench.cpp)
target_link_libraries(bench_fit PRIVATE bench_support benchmark::benchmark_main greengames::fit greengames::media)
add_dependencies(bench_fit greengames)
