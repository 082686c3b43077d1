gg_find_sources(sources)
add_library(app_common STATIC ${sources})
target_include_directories(app_common PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(app_common PUBLIC greengames::cli greengames::platform fmt::fmt)
set_property(SOURCE program.cpp PROPERTY COMPILE_DEFINITIONS GG_VERSION="${PROJECT_VERSION}")
set_property(SOURCE program.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # or the web player would link the parser
