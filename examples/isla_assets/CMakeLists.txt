add_executable(make-isla-assets main.cpp)
target_link_libraries(make-isla-assets PRIVATE robot_parts)
