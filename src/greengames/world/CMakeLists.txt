gg_module(world PUBLIC greengames::core greengames::game
          PRIVATE greengames::libm greengames::model greengames::platform greengames::profile greengames::text fmt::fmt
          HEADERS Jolt::Jolt)
target_link_libraries(gg_world PRIVATE $<LINK_ONLY:Jolt::Jolt>)
set_property(TARGET gg_world APPEND PROPERTY GG_PRIVATE Jolt::Jolt)  # so that the installed package looks for it

# Only the files under physics/ see Jolt, and only they may use AVX2. The packaged library has no debug features
# or type information, whatever our own build type, and its headers must agree.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
list(FILTER definitions INCLUDE REGEX "^JPH_[A-Z0-9_]+$")
file(GLOB physics CONFIGURE_DEPENDS internal/physics/*.cpp)
set_source_files_properties(${physics} PROPERTIES COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG"
                                                  COMPILE_OPTIONS "${options};-fno-sanitize=vptr")
set_property(SOURCE internal/physics/prepared_hull.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-rtti)  # it derives a shape
