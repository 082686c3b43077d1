gg_test(host greengames::import greengames::script $<LINK_ONLY:Jolt::Jolt> ${CMAKE_DL_LIBS})
add_dependencies(test_host greengames-assimp greengames-image greengames-sound)

# This one stands for a host that uses Jolt itself, so it is compiled as the world's own physics is.
foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS)
  get_source_file_property(value ${PROJECT_SOURCE_DIR}/src/greengames/world/internal/physics/bodies.cpp
                           TARGET_DIRECTORY gg_world ${property})
  set_property(SOURCE jolt_test.cpp PROPERTY ${property} ${value})
endforeach()
