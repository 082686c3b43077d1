add_library(robot_parts STATIC body.cpp clips.cpp drawing.cpp paint.cpp pose.cpp shapes.cpp)
target_link_libraries(robot_parts PUBLIC greengames::gltf greengames::media greengames::platform)

# `make-robot examples/robot/robot.glb` writes the committed model again.
add_executable(make-robot main.cpp)
target_link_libraries(make-robot PRIVATE robot_parts)
