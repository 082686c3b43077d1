cmake_minimum_required(VERSION 3.29)
project(first_release LANGUAGES CXX)

find_package(greengames 0.1 REQUIRED)
set(modules anim cli contract core fbx fit fo3d fo3d_bake game gltf import media model retarget script script_check
            sources view workshop world)
list(TRANSFORM modules PREPEND greengames::)
add_executable(first_release main.cpp)
target_link_libraries(first_release PRIVATE ${modules})
