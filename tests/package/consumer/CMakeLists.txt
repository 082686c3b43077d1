cmake_minimum_required(VERSION 3.29)
project(consumer LANGUAGES CXX)

if(GREENGAMES_URL)
  include(FetchContent)
  FetchContent_Declare(greengames GIT_REPOSITORY ${GREENGAMES_URL} GIT_TAG ${GREENGAMES_COMMIT})
  FetchContent_MakeAvailable(greengames)
else()
  find_package(greengames 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE greengames::anim)
