# The component `programs` is what scripts/package ships; `libraries` is what find_package(greengames) finds.
include(CMakePackageConfigHelpers)

get_property(programs GLOBAL PROPERTY GG_PROGRAMS)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON INSTALL_RPATH $ORIGIN/../lib)
install(TARGETS ${programs} COMPONENT programs)
install(FILES apps/greengames/completion.bash DESTINATION share/bash-completion/completions RENAME greengames
        COMPONENT programs)
install(FILES LICENSE DESTINATION share/licenses/greengames COMPONENT programs)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/greengames COMPONENT programs)
install(DIRECTORY docs DESTINATION share/doc/greengames COMPONENT programs)

# Each module is exported apart, with a list of what it uses, so that a project loads only those that it can link.
get_property(modules GLOBAL PROPERTY GG_MODULES)
set(uses_of_modules "")
set(layers "")
foreach(module IN LISTS modules)
  foreach(property GG_PUBLIC GG_PRIVATE GG_CARRIED SOURCE_DIR)
    get_property(${property} TARGET gg_${module} PROPERTY ${property})
  endforeach()
  install(TARGETS gg_${module} EXPORT greengames-${module} COMPONENT libraries INCLUDES DESTINATION include)
  install(EXPORT greengames-${module} NAMESPACE greengames:: DESTINATION lib/cmake/greengames COMPONENT libraries)
  install(FILES ${GG_CARRIED} DESTINATION lib COMPONENT libraries)
  string(JOIN " " uses ${GG_PUBLIC} ${GG_PRIVATE})
  string(APPEND uses_of_modules "set(greengames_${module}_USES ${uses})\n")
  cmake_path(RELATIVE_PATH SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  string(JOIN " " line ${module} ${SOURCE_DIR} ${GG_PUBLIC} | ${GG_PRIVATE})
  string(APPEND layers "${line}\n")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/layers.txt "${layers}")  # for scripts/check-layers
install(DIRECTORY src/greengames DESTINATION include COMPONENT libraries FILES_MATCHING PATTERN *.hpp
        PATTERN internal EXCLUDE PATTERN posix EXCLUDE PATTERN desktop EXCLUDE PATTERN web EXCLUDE)

configure_file(cmake/greengames-config.cmake.in greengames-config.cmake @ONLY)
write_basic_package_version_file(greengames-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/greengames-config.cmake
              ${PROJECT_BINARY_DIR}/greengames-config-version.cmake
        DESTINATION lib/cmake/greengames COMPONENT libraries)
