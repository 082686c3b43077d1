# The options that the commands and the workshop's fields share.
add_library(app_options STATIC import_options.cpp profile_option.cpp)
target_link_libraries(app_options PUBLIC app_common greengames::import)
