add_library(bench_support STATIC side_by_side.cpp)
target_include_directories(bench_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bench_support PUBLIC benchmark::benchmark test_support)
