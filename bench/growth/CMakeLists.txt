add_executable(bench_growth axes.cpp growth_bench.cpp)
target_link_libraries(bench_growth PRIVATE bench_support fbx_writer greengames::gltf greengames::image fmt::fmt)
add_dependencies(bench_growth programs)
