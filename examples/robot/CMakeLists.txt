# `make-robot examples/robot/robot.glb` writes the committed model again.
add_executable(make-robot body.cpp clips.cpp main.cpp paint.cpp shapes.cpp)
target_link_libraries(make-robot PRIVATE greengames::gltf greengames::media greengames::platform)
