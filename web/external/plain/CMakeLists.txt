# Libraries that need only their files compiled, and the headers that come from the NATIVE and TOOLS environments.
cmake_minimum_required(VERSION 3.29)
project(greengames_plain LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)
set(made ${PROJECT_BINARY_DIR}/made)
include_directories(${made})

# library(NAME FOLDER FILES pattern... [BUT regex] [HEADERS pattern... [UNDER folder]] [INCLUDE folder...]
#         [OPTIONS option...] [UNITY]). Paths start at FOLDER. It is made small, unless OPTIONS say -O2.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 its UNITY "BUT;UNDER" "FILES;HEADERS;INCLUDE;OPTIONS")
  foreach(list FILES HEADERS INCLUDE)
    list(TRANSFORM its_${list} PREPEND ${SOURCES}/${folder}/)
  endforeach()
  file(GLOB files ${its_FILES})
  if(its_BUT)
    list(FILTER files EXCLUDE REGEX ${its_BUT})
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${SOURCES}/${folder} ${its_INCLUDE})
  target_compile_options(${name} PRIVATE ${its_OPTIONS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${its_UNITY})
  install(TARGETS ${name})
  if(its_HEADERS)
    file(GLOB headers ${its_HEADERS})
    install(FILES ${headers} DESTINATION include/${its_UNDER})
  endif()
endfunction()

function(headers_of)
  list(TRANSFORM ARGV PREPEND ${SOURCES}/)
  install(DIRECTORY ${ARGV} DESTINATION include FILES_MATCHING REGEX "\\.(h|hpp|inl)$")
endfunction()

# Headers alone. Of SDL, only its types of events are used.
foreach(folder CLI SDL3 glm)
  install(DIRECTORY ${NATIVE}/include/${folder} DESTINATION include)
endforeach()
install(DIRECTORY ${TOOLS}/include/fast_float ${made}/ DESTINATION include)
install(FILES ${NATIVE}/include/xxhash.h DESTINATION include)

# Text
file(COPY ${NATIVE}/include/simdutf ${NATIVE}/include/simdutf.h DESTINATION ${made})
file(COPY ${NATIVE}/include/fmt DESTINATION ${made})
add_library(fmt STATIC fmt.cpp)
target_compile_definitions(fmt PRIVATE FMT_USE_LOCALE=0)
add_library(simdutf STATIC simdutf.cpp)
install(TARGETS fmt simdutf)
library(simdjson simdjson/singleheader FILES simdjson.cpp HEADERS simdjson.h OPTIONS -O2)
library(utf8proc utf8proc FILES utf8proc.c HEADERS utf8proc.h)
library(pugixml pugixml/src FILES pugixml.cpp HEADERS *.hpp OPTIONS -DPUGIXML_NO_XPATH)

# Packing
library(deflate libdeflate FILES lib/*.c HEADERS libdeflate.h OPTIONS -O2)
library(z zlib FILES *.c contrib/minizip/unzip.c contrib/minizip/ioapi.c BUT "/gz[a-z]*\\.c$" HEADERS zlib.h zconf.h)
# This copy of miniz is one file, with the code after the declarations.
file(READ ${SOURCES}/assimp/contrib/zip/src/miniz.h miniz)
string(FIND "${miniz}" "typedef unsigned char mz_validate_uint16" code_start)
string(SUBSTRING "${miniz}" 0 ${code_start} declarations)
file(WRITE ${made}/miniz.h "#pragma once\n${declarations}")
add_library(miniz STATIC ${SOURCES}/assimp/contrib/zip/src/miniz.h)
set_source_files_properties(${SOURCES}/assimp/contrib/zip/src/miniz.h PROPERTIES LANGUAGE C COMPILE_OPTIONS -xc)
install(TARGETS miniz)

# Images and sounds
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${made}/pnglibconf.h COPYONLY)
library(png libpng1.6 FILES png*.c BUT pngtest HEADERS png.h pngconf.h INCLUDE ../zlib)
library(webp libwebp FILES src/dec/*.c src/enc/*.c src/dsp/*.c src/utils/*.c sharpyuv/*.c BUT "_(mips|msa|neon)"
        HEADERS src/webp/*.h UNDER webp OPTIONS -O2 -DWEBP_DISABLE_STATS -DEMSCRIPTEN)
# Vectors only for the encoder, whose time shows. The player has no room for the decoder's.
get_target_property(encoding webp SOURCES)
list(FILTER encoding INCLUDE REGEX "/dsp/(cpu|cost|enc|lossless_enc)(_sse[0-9]+)?\\.c$")
set_property(SOURCE ${encoding} PROPERTY COMPILE_OPTIONS -msse4.1)
library(mp3lame lame FILES libmp3lame/*.c HEADERS include/lame.h UNDER lame INCLUDE include
        OPTIONS -DSTDC_HEADERS -DHAVE_STDINT_H -DHAVE_LIMITS_H -Dieee754_float32_t=float)

# Models
file(WRITE ${made}/draco/draco_features.h "#pragma once\n")
foreach(feature MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER POINT_CLOUD_COMPRESSION
                BACKWARDS_COMPATIBILITY)
  file(APPEND ${made}/draco/draco_features.h "#define DRACO_${feature}_SUPPORTED\n")
endforeach()
library(draco draco/src FILES draco/attributes/*.cc draco/compression/*.cc draco/compression/*/*.cc draco/core/*.cc
        draco/mesh/*.cc draco/metadata/*.cc draco/point_cloud/*.cc draco/compression/point_cloud/algorithms/*_decoder.cc
        BUT "_test|encode|mesh_(splitter|utils|stripifier|cleanup|are_equivalent)|_builder" UNITY)
library(meshoptimizer godot/thirdparty/meshoptimizer FILES *.cpp HEADERS meshoptimizer.h OPTIONS -O2)
library(hwy highway FILES hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
headers_of(draco/src/draco highway/hwy assimp/include/assimp)

set(formats Collada X 3DS STL Ply)
file(STRINGS ${SOURCES}/assimp/code/Common/ImporterRegistry.cpp lines REGEX "NO_[A-Z0-9_]+_IMPORTER")
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+_IMPORTER" left_out "${lines}")
list(FILTER left_out EXCLUDE REGEX "NO_(COLLADA|X|3DS|STL|PLY)_IMPORTER")
list(TRANSFORM left_out PREPEND -D)
list(TRANSFORM formats REPLACE ".+" "code/AssetLib/\\0/*.cpp")
foreach(part GIT_COMMIT_HASH ASSIMP_VERSION_MAJOR ASSIMP_VERSION_MINOR ASSIMP_VERSION_PATCH ASSIMP_PACKAGE_VERSION)
  set(${part} 0)
endforeach()
foreach(header config.h revision.h)
  configure_file(${SOURCES}/assimp/include/assimp/${header}.in ${made}/assimp/${header})
endforeach()
library(assimp assimp FILES ${formats} code/Common/*.cpp code/CApi/CInterfaceIOWrapper.cpp code/Geometry/*.cpp
        code/Material/*.cpp code/PostProcessing/*.cpp BUT Exporter
        INCLUDE include code contrib ../pugixml/src ../utfcpp/source ../zlib ../zlib/contrib/minizip
        OPTIONS ${left_out} -DASSIMP_BUILD_NO_EXPORT -DASSIMP_BUILD_NO_OWN_ZLIB -DPUGIXML_NO_XPATH UNITY)
get_target_property(clashing assimp SOURCES)
list(FILTER clashing INCLUDE REGEX "AssetLib|GeometryUtils|FindDegenerates|JoinVertices")
set_property(SOURCE ${clashing} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

# Playing. SLEEF's functions get the names that its native library has, and QuickJS is made to call them.
include(${PROJECT_SOURCE_DIR}/../../../src/greengames/libm/functions.cmake)
foreach(name IN LISTS gg_libm_functions)
  set(own_name x${name})
  if(name MATCHES "^(a?(sin|cos|tan)2?|log|cbrt)$")
    set(own_name x${name}_u1)
  elseif(name STREQUAL hypot)
    set(own_name xhypot_u05)
  endif()
  list(APPEND sleef_names -D${own_name}=${gg_libm_${name}})
  list(APPEND redirected -D${name}=${gg_libm_${name}})
endforeach()
file(WRITE ${made}/sleef-config.h "")
library(sleef sleef/src FILES libm/sleefsimddp.c libm/rempitab.c INCLUDE common arch
        OPTIONS -O2 -fno-strict-aliasing -DENABLE_PUREC_SCALAR -DENABLE_BUILTIN_MATH ${sleef_names})
library(quickjs quickjs FILES quickjs.c cutils.c dtoa.c libregexp.c libunicode.c HEADERS quickjs.h
        OPTIONS -O2 -fwrapv -D_GNU_SOURCE -DEMSCRIPTEN -DCONFIG_STACK_CHECK [[-DCONFIG_VERSION="2025-04-26"]] ${redirected})
library(Jolt godot/thirdparty/jolt_physics FILES Jolt/*.cpp Jolt/*/*.cpp Jolt/*/*/*.cpp Jolt/*/*/*/*.cpp
        OPTIONS -O2 -msse4.2 -fno-rtti -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_NO_DEBUG UNITY)
headers_of(godot/thirdparty/jolt_physics/Jolt)
library(imgui imgui FILES imgui*.cpp backends/imgui_impl_opengl3.cpp BUT demo
        HEADERS imgui.h imconfig.h backends/imgui_impl_opengl3.h
        OPTIONS -Oz -DIMGUI_IMPL_OPENGL_ES3 -DIMGUI_DISABLE_DEBUG_TOOLS -DIMGUI_DISABLE_DEFAULT_FONT
                -DIMGUI_DISABLE_FILE_FUNCTIONS -DIMGUI_DISABLE_DEFAULT_SHELL_FUNCTIONS)
