gg_module(libm HEADERS external::openlibm)

# openlibm defines the system's own names, so linking it as it is would change the host's maths, or ours, by link order.
# We link a copy with every symbol renamed. GG_SYMBOL_MAP lets a module redirect another library's calls likewise.
find_program(GG_PATCHELF patchelf REQUIRED)
set(map ${CMAKE_CURRENT_BINARY_DIR}/symbols.txt)
set(renamed ${CMAKE_CURRENT_BINARY_DIR}/libgg_libm.so)
add_custom_command(
  OUTPUT ${renamed} ${map}
  COMMAND ${CMAKE_COMMAND} -D NM=${CMAKE_NM} -D LIBRARY=${GG_openlibm_LIBRARY} -D MAP=${map}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/list_symbols.cmake
  COMMAND ${GG_PATCHELF} --rename-dynamic-symbols ${map} --output ${renamed} ${GG_openlibm_LIBRARY}
  COMMAND ${GG_PATCHELF} --set-soname libgg_libm.so ${renamed}
  DEPENDS ${GG_openlibm_LIBRARY} list_symbols.cmake)
gg_module_carries(libm ${renamed})
set_property(TARGET gg_libm PROPERTY GG_SYMBOL_MAP ${map})
