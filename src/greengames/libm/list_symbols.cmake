# cmake -D NM=... -D LIBRARY=... -D MAP=... -P list_symbols.cmake
# Writes a line "NAME gg_libm_NAME" for each symbol that a shared library defines, as patchelf and objcopy read them.
execute_process(COMMAND ${NM} --dynamic --defined-only --format=just-symbols ${LIBRARY} OUTPUT_VARIABLE names
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "([^\n]+)" "\\1 gg_libm_\\1" lines "${names}")
file(WRITE ${MAP} "${lines}")
