add_executable(bench_import import_bench.cpp)
target_link_libraries(bench_import PRIVATE bench_support benchmark::benchmark_main greengames::import greengames::media
                                           greengames::sources)
add_dependencies(bench_import greengames)
