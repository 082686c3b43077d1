# Every outside library, as an imported target. environment.yml installs them.
find_package(Threads REQUIRED)
foreach(package assimp CLI11 draco fmt glm hwy Jolt libdeflate libjpeg-turbo meshoptimizer Qhull SDL3 simdjson
                simdutf utf8proc)
  find_package(${package} CONFIG REQUIRED)
endforeach()

# Defines external::NAME for a library that ships no CMake package. A third argument names a static archive to prefer,
# since each shared library adds to every command's start-up.
function(gg_find_library name header)
  find_library(GG_${name}_LIBRARY NAMES ${ARGN} ${name} PATH_SUFFIXES ${name} REQUIRED)
  find_path(GG_${name}_INCLUDE ${header} PATH_SUFFIXES ${name} REQUIRED)
  if(NOT TARGET external::${name})
    add_library(external::${name} UNKNOWN IMPORTED)
    set_target_properties(external::${name} PROPERTIES IMPORTED_LOCATION ${GG_${name}_LIBRARY}
                                                       INTERFACE_INCLUDE_DIRECTORIES ${GG_${name}_INCLUDE})
  endif()
endfunction()

gg_find_library(epoxy epoxy/gl.h)
gg_find_library(imgui imgui.h)
gg_find_library(openlibm openlibm_math.h)
gg_find_library(png png.h libpng16.a)
gg_find_library(quickjs quickjs.h)
gg_find_library(sndfile sndfile.h)
gg_find_library(soxr soxr.h)
gg_find_library(webp webp/encode.h)
gg_find_library(xxhash xxhash.h libxxhash.a)
find_library(GG_z_LIBRARY NAMES libz.a z REQUIRED)
set_property(TARGET external::png PROPERTY INTERFACE_LINK_LIBRARIES ${GG_z_LIBRARY})
