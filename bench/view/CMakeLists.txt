add_executable(bench_view view_bench.cpp)
target_link_libraries(bench_view PRIVATE greengames::view greengames::gltf bench_support benchmark::benchmark_main
                                         external::epoxy fmt::fmt)
add_dependencies(bench_view greengames greengames-view)
