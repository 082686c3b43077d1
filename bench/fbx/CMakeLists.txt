add_executable(bench_fbx fbx_bench.cpp)
target_link_libraries(bench_fbx PRIVATE bench_support benchmark::benchmark_main fbx_writer greengames::fbx
                                        greengames::retarget)
add_dependencies(bench_fbx greengames)
