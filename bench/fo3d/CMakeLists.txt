add_executable(bench_fo3d commands.cpp runtime.cpp tools.cpp)
target_link_libraries(bench_fo3d PRIVATE greengames::fo3d_bake greengames::gltf bench_support benchmark::benchmark_main)
add_dependencies(bench_fo3d greengames)
