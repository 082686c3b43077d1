cmake_minimum_required(VERSION 3.29)
project(converter LANGUAGES CXX)

find_package(greengames 0.1 REQUIRED COMPONENTS convert)
add_executable(converter main.cpp)
target_link_libraries(converter PRIVATE greengames::convert)
