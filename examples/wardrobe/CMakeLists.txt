add_executable(dress-robot dress.cpp)
target_link_libraries(dress-robot PRIVATE greengames::fo3d)

# `make-wardrobe examples/wardrobe` writes the committed meshes and texture again.
add_executable(make-wardrobe make_parts.cpp)
target_link_libraries(make-wardrobe PRIVATE robot_parts)
