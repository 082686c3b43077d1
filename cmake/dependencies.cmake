# Finds outside libraries one at a time, so that a project needs only those of the modules that it links. The build and
# the installed package both use this file. environment.yml installs them all.

# Libraries that ship no CMake package become external::NAME. Each is a header, then the names to look for. Static
# archives come first, since each shared library adds to every command's start-up.
set(greengames_external_epoxy epoxy/gl.h epoxy)
set(greengames_external_imgui imgui.h imgui)
set(greengames_external_openlibm openlibm_math.h openlibm)
set(greengames_external_png png.h libpng16.a png)
set(greengames_external_quickjs quickjs.h quickjs)
set(greengames_external_sndfile sndfile.h sndfile)
set(greengames_external_soxr soxr.h soxr)
set(greengames_external_webp webp/encode.h webp)
set(greengames_external_xxhash xxhash.h)
set(greengames_external_z zlib.h libz.a z)

# Defines the imported target PACKAGE::NAME in the calling folder, where its library is installed.
function(greengames_find target)
  if(TARGET ${target})
    return()
  endif()
  string(REPLACE "::" ";" parts ${target})
  list(POP_FRONT parts package name)
  if(package STREQUAL Threads)
    find_package(Threads QUIET)
  elseif(NOT package STREQUAL external)
    find_package(${package} CONFIG QUIET)
  else()
    set(files ${greengames_external_${name}})
    list(POP_FRONT files header)
    find_path(GG_${name}_INCLUDE ${header} PATH_SUFFIXES ${name})
    if(files)
      find_library(GG_${name}_LIBRARY NAMES ${files} PATH_SUFFIXES ${name})
    endif()
    if(GG_${name}_INCLUDE AND (GG_${name}_LIBRARY OR NOT files))
      if(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL)
        set(scope GLOBAL)
      endif()
      add_library(${target} UNKNOWN IMPORTED ${scope})
      set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${GG_${name}_LIBRARY}"
                                                 INTERFACE_INCLUDE_DIRECTORIES ${GG_${name}_INCLUDE})
    endif()
  endif()
endfunction()
