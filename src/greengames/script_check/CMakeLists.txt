gg_module(script_check PUBLIC greengames::core PRIVATE greengames::libm greengames::platform greengames::text fmt::fmt
          HEADERS external::quickjs)

# Math and ** must give the same bits everywhere, so we link a copy of QuickJS that calls gg::libm for them.
if(EMSCRIPTEN)
  target_link_libraries(gg_script_check INTERFACE external::quickjs)  # which was compiled so
else()
  include(../libm/functions.cmake)
  foreach(name IN LISTS gg_libm_functions)
    list(APPEND renamings --redefine-sym=${name}=${gg_libm_${name}})
  endforeach()
  set(redirected ${CMAKE_CURRENT_BINARY_DIR}/libgg_quickjs.a)
  add_custom_command(OUTPUT ${redirected} COMMAND ${CMAKE_OBJCOPY} ${renamings} ${GG_quickjs_LIBRARY} ${redirected}
                     DEPENDS ${GG_quickjs_LIBRARY})
  gg_module_carries(script_check ${redirected})
  target_link_libraries(gg_script_check INTERFACE greengames::libm)  # what the copy itself needs
endif()

file(READ greengames.d.ts declarations)
configure_file(editor_files.cpp.in editor_files.cpp @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS greengames.d.ts)
target_sources(gg_script_check PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/editor_files.cpp)
