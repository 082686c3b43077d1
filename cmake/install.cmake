# The component `programs` is what scripts/package ships; `libraries` is what find_package(greengames) finds.
include(CMakePackageConfigHelpers)

get_property(programs GLOBAL PROPERTY GG_PROGRAMS)
set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} COMPONENT programs)
install(FILES apps/greengames/completion.bash DESTINATION share/bash-completion/completions RENAME greengames
        COMPONENT programs)
install(FILES LICENSE DESTINATION share/licenses/greengames COMPONENT programs)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/greengames COMPONENT programs)
install(DIRECTORY docs DESTINATION share/doc/greengames COMPONENT programs)

get_property(modules GLOBAL PROPERTY GG_MODULES)
foreach(module IN LISTS modules)
  install(TARGETS gg_${module} EXPORT greengames COMPONENT libraries INCLUDES DESTINATION include)
  install(DIRECTORY src/${module} DESTINATION include/greengames COMPONENT libraries FILES_MATCHING PATTERN *.hpp)
endforeach()

write_basic_package_version_file(greengames-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT greengames NAMESPACE greengames:: FILE greengames-targets.cmake DESTINATION lib/cmake/greengames
        COMPONENT libraries)
install(FILES cmake/greengames-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/greengames-config-version.cmake
        DESTINATION lib/cmake/greengames COMPONENT libraries)
