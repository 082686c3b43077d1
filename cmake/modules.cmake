# A module is a library greengames::NAME, made of every .cpp file at or below its folder, apart from those of
# its parts: folders with a CMakeLists.txt of their own, which are modules that link apart.

# gg_needs(target...) finds outside libraries, and leaves the calling CMakeLists.txt where a target is missing: another
# project then gets the modules whose libraries it has. Our own build needs them all.
macro(gg_needs)
  foreach(needed ${ARGV})
    if(NOT needed MATCHES "^greengames::")
      greengames_find(${needed})
    endif()
    if(NOT TARGET ${needed})
      if(PROJECT_IS_TOP_LEVEL)
        message(FATAL_ERROR "${needed} is missing: it is not installed, or is a module of a higher layer")
      endif()
      message(STATUS "greengames: leaving out ${CMAKE_CURRENT_SOURCE_DIR}, for want of ${needed}")
      return()
    endif()
  endforeach()
endmacro()

# gg_module(NAME [PUBLIC target...] [PRIVATE target...] [HEADERS target...]) defines greengames::NAME.
# Of HEADERS only the include folders are used, and only to compile it, so its users need not have them.
# A module without sources stands for the targets that it lists.
macro(gg_module name)
  cmake_parse_arguments(uses "" "" "PUBLIC;PRIVATE;HEADERS" ${ARGN})
  gg_needs(${uses_PUBLIC} ${uses_PRIVATE} ${uses_HEADERS})
  gg_define_module(${name})
endmacro()

# Gives the .cpp files at or below this folder. Those in a folder named web are only for WebAssembly, and those in one
# named posix or desktop only for the rest.
function(gg_find_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "(^|/)(posix|desktop)/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)web/")
  endif()
  list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(gg_define_module name)
  gg_find_sources(sources)
  file(GLOB parts */CMakeLists.txt)
  foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH folder)
    file(GLOB_RECURSE its_sources ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${its_sources})
  endforeach()
  if(NOT sources)
    add_library(gg_${name} INTERFACE)
  else()
    add_library(gg_${name} STATIC ${sources})
    target_include_directories(gg_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    foreach(target IN LISTS uses_HEADERS)
      target_include_directories(gg_${name} SYSTEM PRIVATE $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()
    target_link_libraries(gg_${name} PRIVATE ${uses_PUBLIC} ${uses_PRIVATE})
    target_compile_features(gg_${name} PRIVATE cxx_std_23)
    if(NOT PROJECT_IS_TOP_LEVEL)
      set_target_properties(gg_${name} PROPERTIES EXCLUDE_FROM_ALL ON)  # another project builds only what it links
    endif()
  endif()
  add_library(greengames::${name} ALIAS gg_${name})
  target_compile_features(gg_${name} INTERFACE cxx_std_23)
  target_include_directories(gg_${name} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(gg_${name} INTERFACE ${uses_PUBLIC})
  set_target_properties(gg_${name} PROPERTIES EXPORT_NAME ${name} GG_PUBLIC "${uses_PUBLIC}" GG_PRIVATE "${uses_PRIVATE}")
  set_property(GLOBAL APPEND PROPERTY GG_MODULES ${name})
endfunction()

# Makes a generated library file part of a module: linked with it, and installed beside it.
function(gg_module_carries name file)
  cmake_path(GET file FILENAME file_name)
  add_custom_target(gg_${name}_carried DEPENDS ${file})
  add_dependencies(gg_${name} gg_${name}_carried)
  target_link_libraries(gg_${name} INTERFACE $<BUILD_INTERFACE:${file}>
                                             $<INSTALL_INTERFACE:$<INSTALL_PREFIX>/lib/${file_name}>)
  set_property(TARGET gg_${name} PROPERTY GG_CARRIED ${file})
endfunction()

# Lets a module's loops over vertices and keys vectorise. It changes no result.
function(gg_vectorize_loops name)
  target_compile_options(gg_${name} PRIVATE -ftree-vectorize -fno-trapping-math)
endfunction()
