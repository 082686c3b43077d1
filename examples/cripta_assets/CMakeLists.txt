# `examples/cripta_assets/import examples/cripta` makes the committed assets again.
add_executable(make-cripta-assets characters.cpp kit.cpp main.cpp pictures.cpp props.cpp sculpture.cpp sounds.cpp)
target_link_libraries(make-cripta-assets PRIVATE robot_parts)
