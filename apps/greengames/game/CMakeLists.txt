target_link_libraries(greengames PRIVATE greengames::game greengames::script_check greengames::sources
                                         greengames::import greengames::site)
