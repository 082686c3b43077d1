gg_module(script_check PUBLIC greengames::core external::quickjs PRIVATE greengames::text fmt::fmt)

file(READ greengames.d.ts declarations)
configure_file(editor_files.cpp.in editor_files.cpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS greengames.d.ts)
target_sources(gg_script_check PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/editor_files.cpp)
