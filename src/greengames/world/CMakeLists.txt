gg_module(world PUBLIC greengames::game PRIVATE greengames::libm fmt::fmt HEADERS Jolt::Jolt)
gg_needs(external::openlibm)
target_link_libraries(gg_world PRIVATE $<LINK_ONLY:Jolt::Jolt>)

# Only the files under physics/ see Jolt, and only they may use AVX2. The packaged library has no debug features
# or type information, whatever our own build type, and its headers must agree.
get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
get_target_property(options Jolt::Jolt INTERFACE_COMPILE_OPTIONS)
list(FILTER definitions INCLUDE REGEX "^JPH_[A-Z0-9_]+$")
file(GLOB physics CONFIGURE_DEPENDS internal/physics/*.cpp)
set_source_files_properties(${physics} PROPERTIES COMPILE_DEFINITIONS "${definitions};JPH_NO_DEBUG"
                                                  COMPILE_OPTIONS "${options};-fno-sanitize=vptr")

# The system's sin, pow and the like vary with the processor, so openlibm comes first in any program that plays a match,
# and the compiler may not work them out itself.
target_compile_options(gg_world PRIVATE -fno-builtin-sin -fno-builtin-cos -fno-builtin-atan2)
target_link_options(gg_world INTERFACE LINKER:--push-state,--no-as-needed,${GG_openlibm_LIBRARY},--pop-state
                                       LINKER:--undefined=gg_processor_check)
