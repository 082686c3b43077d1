target_link_libraries(greengames PRIVATE greengames::import greengames::sources ${CMAKE_DL_LIBS})
add_dependencies(greengames greengames-assimp greengames-image greengames-sound)

# For late_miniz.cpp.
target_include_directories(greengames SYSTEM PRIVATE $<TARGET_PROPERTY:miniz::miniz,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(greengames PRIVATE GG_MINIZ_FILE="$<TARGET_SONAME_FILE_NAME:miniz::miniz>")
